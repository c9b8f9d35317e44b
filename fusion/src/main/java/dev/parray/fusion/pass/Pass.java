package dev.parray.fusion.pass;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.plan.Stage;
import dev.parray.fusion.policy.Contest;
import dev.parray.fusion.policy.Cost;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One fused loop over one range of positions: its stages, its kernels, and what its elements have cost so far. */
public final class Pass {

    private final List<Stage> stages;
    private final Stage[] sinks;
    private final Stage[] prefixes;
    private final int states;
    private final boolean carries;
    private final boolean isOneChain;
    private final boolean needsHost;
    private final boolean bracketed;
    private final boolean callsFunctions;
    private final boolean collects;
    private final boolean closesEachBlock;
    private final boolean stopsEarly;
    private final boolean simple;
    private final boolean hasParallelWork;
    private final Cost cost = new Cost();
    private final Contest contest = new Contest();
    private final @Nullable Tiers[] tiers = new Tiers[4];

    private float density;

    /** {@code callsFunctions} includes those in the pieces of appends. */
    Pass(List<Stage> stages, boolean callsFunctions) {
        List<Stage> foundSinks = new ArrayList<>();
        List<Stage> foundPrefixes = new ArrayList<>();
        int lastState = -1;
        boolean appends = false;
        boolean brackets = false;
        boolean closes = false;
        boolean containers = false;
        boolean parallelWork = false;
        boolean inOrder = false;
        for (Stage stage : stages) {
            if (stage.role() == Stage.Role.SINK) {
                foundSinks.add(stage);
            } else if (stage.role() == Stage.Role.PREFIX) {
                foundPrefixes.add(stage);
            }
            Kind kind = stage.kind();
            parallelWork |= stage.vertex().hasFunction() && !stage.isSequential();
            lastState = Math.max(lastState, stage.state());
            appends |= kind == Kind.APPEND;
            inOrder |= stage.isInOrder();
            if (stage.folds()) {
                brackets |= stage.reduction().isBracketed();
                closes |= stage.reduction().closesEachBlock();
                containers |= stage.reduction().hasContainer();
            }
        }
        this.stages = stages;
        this.sinks = foundSinks.toArray(new Stage[0]);
        this.prefixes = foundPrefixes.toArray(new Stage[0]);
        this.states = lastState + 1;
        this.carries = prefixes.length > 0 || inOrder;
        this.needsHost = appends || carries;
        this.isOneChain = inOrder && !parallelWork && !appends;
        this.bracketed = brackets;
        this.callsFunctions = callsFunctions;
        this.collects = containers;
        this.closesEachBlock = closes;
        this.stopsEarly = sinks[0].reduction().stopsEarly();
        this.simple = !needsHost && !collects;
        this.hasParallelWork = parallelWork || (appends && callsFunctions);
    }

    /** Whether one block of it needs nothing but a frame. */
    public boolean isSimple() {
        return simple;
    }

    public boolean collects() {
        return collects;
    }

    /** Whether totals must be taken out of a frame at the end of every block. */
    public boolean closesEachBlock() {
        return closesEachBlock;
    }

    /** Whether it has functions that can run side by side within one block. */
    public boolean hasParallelWork() {
        return hasParallelWork;
    }

    public List<Stage> stages() {
        return stages;
    }

    public int sinkCount() {
        return sinks.length;
    }

    public Stage sink(int index) {
        return sinks[index];
    }

    /** Whether each block needs a value from the block before: it scans, or reduces in order. */
    public boolean scans() {
        return carries;
    }

    /** Whether all its work is one plain loop, in which more threads could only take turns. */
    public boolean isOneChain() {
        return isOneChain;
    }

    /** Whether its frames need a {@link Host} even where no step is shared. */
    public boolean needsHost() {
        return needsHost;
    }

    /** Whether the result depends on where the positions are cut, so that they may be cut only between blocks. */
    public boolean isBracketed() {
        return bracketed;
    }

    public boolean callsFunctions() {
        return callsFunctions;
    }

    public Contest contest() {
        return contest;
    }

    public Cost cost() {
        return cost;
    }

    /** The share of its positions that had an element, when a long array was last stored. A hint, like the cost. */
    public float density() {
        return density;
    }

    public void noteDensity(long elements, long positions) {
        if (positions > Reductions.BLOCK) {
            density = (float) elements / (float) positions;
        }
    }

    /** The kernels. Those that are {@code split} run each block in steps, and share the steps that keep no state. */
    Tiers tiers(boolean split, boolean fastMath) {
        int index = (split ? 2 : 0) + (fastMath ? 1 : 0);
        Tiers known = tiers[index];
        if (known == null) {
            known = new Tiers(this, split, fastMath);
            tiers[index] = known;
        }
        return known;
    }

    /** Whether any block has been run in steps. */
    boolean hasBeenSplit(boolean fastMath) {
        return tiers[fastMath ? 3 : 2] != null;
    }

    /** Whether its functions have been lifted, and seen to run no pipeline. */
    public boolean isSelfContained(boolean fastMath) {
        LiftedPass lifted = tiers(false, fastMath).lifted();
        return lifted != null && lifted.isSelfContained();
    }

    /** A frame whose states are empty. */
    public Frame newFrame(Node[] nodes) {
        Frame frame = new Frame(this, nodes, new long[states * Frame.WORDS_PER_STATE]);
        for (Stage sink : sinks) {
            Object buffer = sink.reduction().newBuffer(frame.node(sink));
            if (buffer != null) {
                frame.setReference(Frame.bufferIndex(sink), buffer);
            }
        }
        return frame;
    }

    /** Whether the pass ends at its first element, and the frame has found that. */
    public boolean isDecided(Frame frame) {
        return stopsEarly && frame.words[sinks[0].state() * Frame.WORDS_PER_STATE] != 0;
    }

    /**
     * Takes out of a frame what the sinks have gathered. The total of several holds theirs as an array.
     *
     * @param leavesContainers whether a {@code collect} goes on with its container, and gives nothing yet
     */
    public Total take(Frame frame, boolean leavesContainers) {
        if (sinks.length == 1) {
            return take(sinks[0], frame, leavesContainers);
        }
        Total[] totals = new Total[sinks.length];
        for (int i = 0; i < totals.length; i++) {
            totals[i] = take(sinks[i], frame, leavesContainers);
        }
        return Total.of(totals);
    }

    private static Total take(Stage sink, Frame frame, boolean leavesContainers) {
        if (leavesContainers && sink.reduction().hasContainer()) {
            return Total.NOTHING;
        }
        Total total = sink.reduction().take(frame.state(sink), frame.reference(Frame.bufferIndex(sink)));
        frame.setState(sink, Total.NOTHING);
        return total;
    }

    /** The total of two neighbouring ranges. */
    public Total merge(Frame frame, Total left, Total right) {
        if (sinks.length == 1) {
            return sinks[0].reduction().merge(frame.node(sinks[0]), left, right);
        }
        Total[] lefts = left.parts();
        for (int i = 0; i < sinks.length; i++) {
            lefts[i] = sinks[i].reduction().merge(frame.node(sinks[i]), lefts[i], right.parts()[i]);
        }
        return left;
    }

    /** Turns the total of all positions into the result. */
    public Total finish(Frame frame, Total total) {
        if (sinks.length == 1) {
            return sinks[0].reduction().finish(frame.node(sinks[0]), total);
        }
        Total[] totals = total.parts();
        for (int i = 0; i < sinks.length; i++) {
            totals[i] = sinks[i].reduction().finish(frame.node(sinks[i]), totals[i]);
        }
        return total;
    }

    /** Empties the states of the scans, for the next block. */
    public void resetPrefixes(Frame frame) {
        for (Stage prefix : prefixes) {
            frame.setState(prefix, Total.NOTHING);
        }
    }
}
