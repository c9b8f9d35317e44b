package dev.parray.fusion.loop;

import dev.parray.fusion.ir.Value;
import dev.parray.fusion.lift.Refusal;
import dev.parray.fusion.lift.Symbol;

/** The function of a map that no user wrote: it writes its own code into the loop. */
public interface Inline {
    Value write(Symbol input, Value live) throws Refusal;
}
