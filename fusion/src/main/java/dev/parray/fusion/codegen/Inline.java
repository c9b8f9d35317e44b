package dev.parray.fusion.codegen;

import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.lift.Refusal;
import dev.parray.fusion.jit.lift.Symbol;

/** The function of a map that no user wrote: it writes its own code into the loop. */
public interface Inline {
    Symbol write(Symbol input, IrValue live) throws Refusal;
}
