package dev.parray.fusion.jit.lift.code;

import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;

/** A natural loop: a header, and the blocks that get back to it. */
public final class Loop {
    final Set<BasicBlock> blocks = new HashSet<>();
    final BitSet writtenLocals = new BitSet();
    private final BasicBlock header;

    Loop(BasicBlock header) {
        this.header = header;
    }

    public BasicBlock header() {
        return header;
    }

    /** True for the blocks of inner loops too. */
    public boolean contains(BasicBlock block) {
        return blocks.contains(block);
    }

    public boolean writes(int local) {
        return writtenLocals.get(local);
    }
}
