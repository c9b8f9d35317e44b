package dev.parray.fusion.pass;

import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Values;
import dev.parray.fusion.plan.Stage;
import dev.parray.fusion.reduce.FloatingSum;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What one thread needs to run one pass of one call: the bound nodes, the state of each reduction, and block buffers.
 * Kernels keep nothing, so any number of frames share them. The accessors without a comment are for generated code.
 */
public final class Frame implements IntFunction<Object> {
    /** A count, the bits of a value, and an extra, as in a {@link Total}; and the bits of an open run. */
    static final int WORDS_PER_STATE = 4;

    private static final @Nullable Object[] NO_REFERENCES = {};

    final Pass pass;
    final Node[] nodes;
    final long[] words;

    /** For each stage, its buffer and then the object in its state. */
    private @Nullable Object[] references = NO_REFERENCES;

    /** The program whose buffers were allocated last. */
    @Nullable
    Program equipped;

    /** The lifted code that {@link #values} was read for. */
    @Nullable
    LiftedPass valuesOwner;

    @Nullable
    Values values;

    @Nullable
    Host host;

    private @Nullable Tiers wholeTiers;

    private double @Nullable [][] innerLanes;
    private int reached;
    boolean mismatch;

    /** Whether a check of lifted code was called for, and could not be made. */
    boolean unverified;

    long waitedNanos;

    Frame(Pass pass, Node[] nodes, long[] words) {
        this.pass = pass;
        this.nodes = nodes;
        this.words = words;
    }

    /** A frame for another thread to run part of this one's block, through steps that keep no state. */
    public Frame fork() {
        Frame fork = new Frame(pass, nodes, words);
        fork.references = references;
        fork.values = values;
        return fork;
    }

    public Pass pass() {
        return pass;
    }

    /** The kernels for this call's captures. Those that are {@code split} share the steps that keep no state. */
    public Tiers tiers(boolean split, boolean fastMath) {
        if (split) {
            return pass.tiers(true, fastMath).suiting(this);
        }
        if (wholeTiers == null) {
            wholeTiers = pass.tiers(false, fastMath).suiting(this);
        }
        return wholeTiers;
    }

    /** A lifted form for this call's captures, split or not, or null while the pass is cold. */
    public @Nullable LiftedPass lifted(boolean fastMath) {
        LiftedPass whole = tiers(false, fastMath).lifted();
        return whole != null || !pass.hasBeenSplit(fastMath)
                ? whole
                : tiers(true, fastMath).lifted();
    }

    public void setHost(Host host) {
        this.host = host;
    }

    /** The number of positions in the pass. */
    public long extent() {
        return nodes[nodes.length - 1].extent();
    }

    /** The offset at which the last run failed. */
    public int reached() {
        return reached;
    }

    /** Leaves time spent waiting for another thread out of the comparison of kernels. */
    public void noteWait(long nanos) {
        waitedNanos += nanos;
    }

    /** The state of a sink, a prefix or a scanned stage. */
    public Total state(Stage stage) {
        int at = stage.state() * WORDS_PER_STATE;
        Object held = references.length == 0 ? null : references[heldIndex(stage)];
        return new Total(words[at], words[at + 1], words[at + 2], held);
    }

    public void setState(Stage stage, Total state) {
        int at = stage.state() * WORDS_PER_STATE;
        words[at] = state.count();
        words[at + 1] = state.bits();
        words[at + 2] = state.extra();
        if (references.length > 0 || state.reference() != null) {
            setReference(heldIndex(stage), state.reference());
        }
    }

    /** The block buffer of a stage that has one. */
    public Object buffer(Stage stage) {
        return Objects.requireNonNull(references[bufferIndex(stage)]);
    }

    /** Makes the kernels read an append from {@code array}, where offset 0 of the block has the index {@code shift}. */
    public void readAppendFrom(Stage append, Object array, int shift) {
        setState(append, new Total(shift, 0, 0, array));
    }

    /** Makes the kernels read an append from its block buffer, and gives that to be filled. */
    public Object bufferAppend(Stage append) {
        ensureBuffer(append);
        readAppendFrom(append, buffer(append), 0);
        return buffer(append);
    }

    void ensureBuffer(Stage stage) {
        if (references.length == 0 || references[bufferIndex(stage)] == null) {
            int length = (int) Math.min(extent(), Reductions.BLOCK);
            setReference(bufferIndex(stage), bufferStorage(stage).newArray(length));
        }
    }

    /** A mask is kept as ints, which every vector width can load. */
    static Storage bufferStorage(Stage stage) {
        return stage.type() == Type.BOOLEAN ? Storage.INTS : Storage.arrayOf(stage.type());
    }

    static int bufferIndex(Stage stage) {
        return 2 * stage.index();
    }

    static int heldIndex(Stage stage) {
        return 2 * stage.index() + 1;
    }

    /** The function in a slot. */
    @Override
    public Object apply(int slot) {
        return nodes[slot].payload();
    }

    /** This call's node of a stage. */
    public Node node(Stage stage) {
        return nodes[stage.vertex().slot()];
    }

    public Node node(int slot) {
        return nodes[slot];
    }

    public long[] words() {
        return words;
    }

    public int shift(int stateOfAppend) {
        return (int) words[stateOfAppend * WORDS_PER_STATE];
    }

    public @Nullable Values values() {
        return values;
    }

    public @Nullable Object reference(int index) {
        return index < references.length ? references[index] : null;
    }

    public void setReference(int index, @Nullable Object value) {
        if (references.length == 0) {
            references = new Object[2 * pass.stages().size()];
        }
        references[index] = value;
    }

    public double[][] innerLanes() {
        double[][] lanes = innerLanes;
        if (lanes == null) {
            lanes = new double[FloatingSum.MAX_DEPTH][FloatingSum.LANES];
            innerLanes = lanes;
        }
        return lanes;
    }

    /** Clears what an inner sum left when its kernel bailed out. */
    void clearInnerLanes() {
        if (innerLanes != null) {
            for (double[] lanes : innerLanes) {
                FloatingSum.drain(lanes);
            }
        }
    }

    public boolean isShort() {
        return extent() <= Reductions.LONGEST_SHORT_ARRAY;
    }

    public int lastOffset(long base) {
        return (int) Math.min(extent() - 1 - base, Reductions.BLOCK);
    }

    public void reach(int offset) {
        reached = offset;
    }

    public void noteMismatch() {
        mismatch = true;
    }
}
