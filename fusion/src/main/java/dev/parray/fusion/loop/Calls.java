package dev.parray.fusion.loop;

import dev.parray.fusion.ir.Value;
import dev.parray.fusion.lift.Refusal;
import dev.parray.fusion.lift.Symbol;
import dev.parray.fusion.tree.Signature;

/** How a loop runs the user's functions: by calling them, or from their lifted bytecode. */
public interface Calls {
    /** The function's result where {@code live} holds. It has no effect, and cannot fail, elsewhere. */
    Symbol apply(Symbol function, Signature signature, Value live, Symbol... inputs) throws Refusal;

    /** The IR value of a result. */
    Value value(Symbol result) throws Refusal;

    /** Fails, or bails out, if a live int {@code index} is not below the long {@code length}. */
    void checkIndex(Value index, Value length, Value live);
}
