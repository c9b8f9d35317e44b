package dev.parray.fusion.loop;

import dev.parray.fusion.ir.Value;
import dev.parray.fusion.lift.Refusal;
import dev.parray.fusion.lift.Symbol;
import dev.parray.fusion.plan.Stage;
import dev.parray.fusion.plan.Vertex;

/** Where a loop finds what differs from call to call: in its frame, or in the lambda that it is nested in. */
public interface Operands {
    /** As {@code Node.offset()}. */
    Value offset(Vertex vertex);

    /** As {@code Node.step()}. */
    Value step(Vertex vertex);

    /** As {@code Node.extent()}. */
    Value extent(Vertex vertex);

    /** The array or segment of a stored vertex. */
    Value data(Vertex vertex) throws Refusal;

    Symbol function(Vertex vertex);

    /** The value of a stage that an earlier step left in a buffer, at the given offsets within the block. */
    Value buffered(Stage stage, Value offsets);

    /** What a scanned stage combines its prefixes with. */
    Value carry(Stage scanned);

    /** The offset of the block's first element under a prescan's prefix, or -1. */
    Value firstOffset(Stage prefix);
}
