package dev.parray.fusion.codegen;

import dev.parray.fusion.jit.ir.Block;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Variable;

/** A loop over int offsets, one element or one whole vector at a time, in the form that the JIT optimises best. */
public final class CountedLoop {
    private final Builder builder;

    private final Block block;
    private final IrValue offset;

    /** What a loop goes through. */
    public enum Over {
        /** A range of a pass. A bail leaves this loop. */
        RANGE,
        /** A row that is known to be long. */
        LONG_ROW,
        /** A row, or the rest of one, that may well be short. */
        SHORT_ROW
    }

    /** Opens a loop that moves {@code counter} up to {@code end}. A bail leaves a vector loop for the scalar one after it. */
    public CountedLoop(Builder builder, Variable counter, IrValue end, boolean vector, Over over) {
        this.builder = builder;
        int width = vector ? builder.lanes() : 1;
        IrValue limit = builder.subtract(end, builder.of(width - 1));
        this.block = vector || over == Over.RANGE ? builder.beginBailableLoop() : builder.begin();
        this.offset = builder.countRounds(counter, width, over == Over.SHORT_ROW);
        leaveIf(builder.not(builder.less(offset, limit)));
    }

    /** The offset of the iteration's first lane. */
    public IrValue offset() {
        return offset;
    }

    /** Ends the loop with the counter at this iteration. */
    public void leaveIf(IrValue condition) {
        builder.exitIf(block, condition);
    }

    public void close() {

        builder.endLoop();
    }
}
