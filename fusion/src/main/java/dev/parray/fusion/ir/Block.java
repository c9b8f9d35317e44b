package dev.parray.fusion.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Instructions that run in order. A block sees the values of the blocks around it. */
public final class Block {
    final @Nullable Block parent;
    final int depth;
    final List<Value> instructions = new ArrayList<>();
    final Map<List<?>, Value> shared = new HashMap<>();

    Block(@Nullable Block parent) {
        this.parent = parent;
        this.depth = parent == null ? 0 : parent.depth + 1;
    }

    public List<Value> instructions() {
        return instructions;
    }
}
