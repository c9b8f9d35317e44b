package dev.parray.fusion.codegen;

import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.lift.Refusal;
import dev.parray.fusion.jit.lift.Symbol;
import dev.parray.fusion.plan.Stage;

/** Where a loop finds what differs from call to call: in its frame, or in the lambda that it is nested in. */
public interface Operands {
    /** As {@code Node.offset()}. */
    IrValue offset(Vertex vertex);

    /** As {@code Node.step()}. */
    IrValue step(Vertex vertex);

    /** As {@code Node.extent()}. */
    IrValue extent(Vertex vertex);

    /** The array or segment of a stored vertex. */
    IrValue data(Vertex vertex) throws Refusal;

    Symbol function(Vertex vertex);

    /** The value of a stage that an earlier step left in a buffer, at the given offsets within the block. */
    IrValue buffered(Stage stage, IrValue offsets);

    /** What a scanned stage combines its prefixes with. */
    IrValue carry(Stage scanned);

    /** The offset of the block's first element under a prescan's prefix, or -1. */
    IrValue firstOffset(Stage prefix);
}
