package dev.parray.fusion.loop;

import dev.parray.fusion.ir.Block;
import dev.parray.fusion.ir.Builder;
import dev.parray.fusion.ir.Value;
import dev.parray.fusion.ir.Variable;

/** A loop over int offsets, one element or one whole vector at a time, in the form that the JIT optimises best. */
public final class CountedLoop {
    private final Builder builder;

    private final Block block;
    private final Value offset;

    /** Opens a loop that moves {@code counter} up to {@code end}. A bail leaves the one that {@code isMain}. */
    public CountedLoop(Builder builder, Variable counter, Value end, boolean vector, boolean isMain) {
        this.builder = builder;
        int width = vector ? builder.lanes() : 1;
        Value limit = builder.subtract(end, builder.of(width - 1));
        this.block = isMain ? builder.beginMainLoop() : builder.begin();
        this.offset = builder.countRounds(counter, width);
        leaveIf(builder.not(builder.less(offset, limit)));
    }

    /** The offset of the iteration's first lane. */
    public Value offset() {
        return offset;
    }

    /** Ends the loop with the counter at this iteration. */
    public void leaveIf(Value condition) {
        builder.exitIf(block, condition);
    }

    public void close() {

        builder.endLoop();
    }
}
