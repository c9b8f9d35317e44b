package dev.parray.fusion.jit.ir;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Instructions that run in order. A block sees the values of the blocks around it. */
public final class Block {
    private final @Nullable Block parent;
    private final int depth;
    final Map<List<?>, IrValue> shared = new HashMap<>();

    /** The instruction that runs this block. */
    @Nullable
    IrValue owner;

    @Nullable
    Counter counter;

    boolean closed;
    boolean hasExit;
    boolean takesBails;

    Block(@Nullable Block parent) {
        this.parent = parent;
        this.depth = parent == null ? 0 : parent.depth + 1;
    }

    /** The block around this one, which must not be the root. */
    public Block parent() {
        return Objects.requireNonNull(parent);
    }

    /** The number of blocks around this one. */
    public int depth() {
        return depth;
    }

    /** Whether it, or a block inside it, may leave a loop. */
    public boolean hasExit() {
        return hasExit;
    }

    /** Whether it, or a block around it, was closed with nothing to run it. */
    boolean isDropped() {
        return parent != null && ((closed && owner == null) || parent.isDropped());
    }

    public boolean isLoop() {
        return owner != null && owner.op() == Op.LOOP;
    }
}
