package dev.parray.fusion.codegen;

import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.lift.Refusal;
import dev.parray.fusion.jit.lift.Signature;
import dev.parray.fusion.jit.lift.Symbol;
import dev.parray.fusion.reduce.RowBuffer;

/** How a loop runs the user's functions: by calling them, or from their lifted bytecode. */
public interface Calls {
    /** The function's result where {@code live} holds. It has no effect, and cannot fail, elsewhere. */
    Symbol apply(Symbol function, Signature signature, IrValue live, Symbol... inputs) throws Refusal;

    /** The IR value of a result. */
    IrValue value(Symbol result) throws Refusal;

    /** Fails, or bails out, if a live int {@code index} is not below the long {@code length}. */
    void checkIndex(IrValue index, IrValue length, IrValue live);

    /** A component of a record that a function gave, where {@code live} holds. */
    IrValue component(Symbol record, Class<?> owner, String name, Class<?> type, IrValue live) throws Refusal;

    /** Adds the elements of a row that a function gave to a {@link RowBuffer}. */
    void addRow(IrValue rows, Symbol row, IrValue live) throws Refusal;
}
