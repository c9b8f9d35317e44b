package dev.parray.run;

import static dev.parray.fusion.tree.Reductions.BLOCK;

import dev.parray.Simd;
import dev.parray.fusion.kernel.Frame;
import dev.parray.fusion.kernel.Lifted;
import dev.parray.fusion.kernel.Pass;
import dev.parray.fusion.kernel.Plan;
import dev.parray.fusion.kernel.Tiers;
import dev.parray.fusion.tree.Kind;
import dev.parray.fusion.tree.Node;
import dev.parray.fusion.tree.Total;
import dev.parray.fusion.tree.Trait;
import dev.parray.gang.work.Scope;
import org.jspecify.annotations.Nullable;

/**
 * One run of one pass, and the choice of who runs it. The choice rests on time, never on a count of elements:
 *
 * <ul>
 *   <li>A pass whose functions have never been timed is shared at once, since its few elements may be slow.
 *   <li>One that should take long enough, at its last cost per element, is shared at once.
 *   <li>Any other starts on the caller. If its bytecode proves a steady cost it reads no clock. Otherwise a {@link Pace}
 *       times it, and shares the rest if it turns out slow.
 * </ul>
 */
final class PassRun {
    /** The least work, in nanoseconds, that gains from a hand-out and a join. */
    private static final long WORTH_SHARING = 5_000;
    /** The same where the caller's stack must be searched for a static initialiser first. */
    private static final long WORTH_A_STACK_WALK = 25_000;
    /** What a pass with no function is taken to cost until it is timed. */
    private static final float NANOS_PER_PLAIN_ELEMENT = 0.25f;
    /** From here a steady pass is timed even on its caller, in case its data has left the cache. */
    private static final long SHORTEST_RETIMED = 8L * BLOCK;
    /** A block this slow is shared within itself, however many there are. */
    private static final long SLOWEST_WHOLE_BLOCK = 20_000_000;
    /** A scan that has sent its helpers away gets new ones with its next job. */
    private static final long SPANS_PER_SCAN_JOB = 1024;

    private static final long LONGEST_BRIEF_WAIT = 60_000;

    final Scope scope;
    final Settings settings;
    final Pass pass;
    final Node[] nodes;
    /** Where the run ends: at the end of the pass, unless it is one {@link #part}. */
    long extent;

    private long first;
    private final Tiers tiers;
    private final Cursor own;
    private final boolean steady;
    private long span = BLOCK;
    private @Nullable BlockAction action;
    private @Nullable Drivers drivers;
    private @Nullable SharedRanges job;
    private boolean alone;
    private boolean decided;

    PassRun(Plan.Bound bound, Scope scope, Settings settings) {
        this(bound.pass().newFrame(bound.nodes()), bound.nodes(), scope, settings);
    }

    private PassRun(Frame frame, Node[] nodes, Scope scope, Settings settings) {
        this.scope = scope;
        this.settings = settings;
        this.pass = frame.pass();
        this.nodes = nodes;
        this.extent = frame.extent();
        this.tiers = pass.tiers(false, settings.fastMath());
        this.steady = isSteady(frame, tiers);
        this.own = new Cursor(this, frame, 0);
        if (pass.collects()) {
            // Containers can be costly to make and merge, so their number grows with the root of the length.
            long blocks = Math.ceilDiv(extent, BLOCK);
            long most = Math.clamp((long) Math.sqrt((double) blocks), 8, 256);
            span = BLOCK * Long.highestOneBit(Math.max(1, 2 * Math.ceilDiv(blocks, most) - 1));
        }
    }

    static Total run(Plan.Bound bound, Scope scope, Settings settings) {
        Pass pass = bound.pass();
        Frame frame = pass.newFrame(bound.nodes());
        long extent = frame.extent();
        Tiers tiers = pass.tiers(false, settings.fastMath());
        if (extent <= BLOCK
                && pass.isSimple()
                && extent * pass.nanosPerElement() < WORTH_SHARING
                && isSteady(frame, tiers)) {
            runRange(settings.simd(), tiers, frame, 0, 0, (int) extent);
            return Merging.finish(frame, Pass.total(pass.sink(0), frame));
        }
        return new PassRun(frame, bound.nodes(), scope, settings).run();
    }

    private static boolean isSteady(Frame frame, Tiers tiers) {
        Lifted lifted = tiers.lifted();
        return !frame.pass().callsFunctions() || (lifted != null && lifted.isSteady(frame));
    }

    /** Gives each block of the pass's buffers to an action; the blocks of a span go to one seat. */
    PassRun handingTo(BlockAction blockAction, long blockSpan) {
        action = blockAction;
        span = blockSpan;
        return this;
    }

    /** Keeps the pass on this thread. */
    PassRun alone() {
        alone = true;
        return this;
    }

    Total run() {
        return Merging.finish(own.frame, part(0, extent));
    }

    /** The total of these positions alone, not yet finished. Where bracketing matters, they are whole spans. */
    Total part(long from, long to) {
        first = from;
        extent = to;
        alone |= extent - first < 2
                || scope.gang().threads() == 1
                || (nodes[nodes.length - 1].shape().has(Trait.OFF_HEAP) && Confinement.holds(nodes));
        if (pass.needsHost()) {
            own.frame.setHost(drivers());
        }
        boolean isUntimed = pass.nanosPerElement() == 0 && !isSteadyWork();
        double expected = cost() * (double) (extent - first);
        boolean sharesAtOnce = isUntimed || (expected >= WORTH_SHARING && expected >= worthSharing() && !stopsEarly());
        long position = !alone && sharesAtOnce ? first : runOnCaller();
        while (position < extent && !decided) {
            position = share(position);
        }
        own.close(position);
        Total total = own.partials.total();
        return total == null ? own.take(0) : total;
    }

    private long runOnCaller() {
        if (isSteadyWork() && !stopsEarly()) {
            long start = extent < SHORTEST_RETIMED ? 0 : System.nanoTime();
            own.advance(tiers, first, extent);
            if (extent >= SHORTEST_RETIMED) {
                Pace.record(pass, System.nanoTime() - start, extent - first);
            }
            return extent;
        }
        Pace pace = new Pace(firstStride(), alone ? Pace.NEVER : worthSharing());
        own.pace = pace;
        long position = own.advance(tiers, first, extent);
        pace.recordIn(pass);
        return position;
    }

    /** Runs some positions from {@code start} with help, and returns the one after them. */
    private long share(long start) {
        own.pace = null;
        if (pass.isBracketed()) {
            float blockNanos = cost() * BLOCK;
            boolean isSlow = pass.hasParallelWork() && (pass.nanosPerElement() == 0 || blockNanos > 3 * worthSharing());
            boolean isFew = extent - start < 2L * BLOCK * scope.gang().threads();
            if (start % span != 0 || (isSlow && (isFew || blockNanos > SLOWEST_WHOLE_BLOCK))) {
                scope.checkCancelled();
                if (isSlow) {
                    own.frame.setHost(drivers());
                }
                Tiers chosen = isSlow ? pass.tiers(true, settings.fastMath()) : tiers;
                return own.advance(chosen, start, Math.min(extent, (start | (BLOCK - 1)) + 1));
            }
        }
        own.close(start);
        tiers.prepare(own.frame, settings.simd() == Simd.EAGER);
        long end = pass.scans() ? start + Math.min(extent - start, SPANS_PER_SCAN_JOB * span) : extent;
        SharedRanges shared = new SharedRanges(this, tiers, own, start, end);
        job = shared;
        shared.runAll();
        job = null;
        return end;
    }

    /**
     * Notes that a scan waited this long for its carry. Far longer than a block takes means that the threads do not each
     * have a core, and then every block would wait for the scheduler.
     */
    void noteWait(long nanos) {
        SharedRanges shared = job;
        if (shared != null && nanos > Math.max(LONGEST_BRIEF_WAIT, 8 * cost() * BLOCK)) {
            shared.goOnAlone();
        }
    }

    /** The fewest positions that are worth a claim: about a microsecond's work, in whole spans where that matters. */
    long grain(long positions) {
        long fair = Math.max(1, positions / (16L * scope.gang().threads()));
        long quick = (long) ((stopsEarly() ? WORTH_SHARING : 1_000) / cost());
        long grain = pass.nanosPerElement() == 0 && !steady ? fair / 64 : Math.min(quick, steady ? 4 * fair : fair);
        // Slices too short for a vector would keep lifted code from running.
        return Long.highestOneBit(Math.clamp(Math.max(grain, isProven() ? Math.min(fair, 64) : 1), 1, 8L * BLOCK));
    }

    /** A pace for a thread that helps, or null if it needs none. */
    @Nullable
    Pace newPace() {
        return isSteadyWork() ? null : new Pace(pass.scans() ? BLOCK : firstStride(), Pace.NEVER);
    }

    private int firstStride() {
        return steady && action == null ? BLOCK : extent > 256 && isProven() ? 64 : 1;
    }

    private boolean isSteadyWork() {
        return steady && action == null;
    }

    private float cost() {
        return pass.nanosPerElement() == 0 ? NANOS_PER_PLAIN_ELEMENT : pass.nanosPerElement();
    }

    private long worthSharing() {
        return mayInitialiseClasses() ? WORTH_A_STACK_WALK : WORTH_SHARING;
    }

    /** Whether a helper might wait for a class that the caller is initialising. */
    boolean mayInitialiseClasses() {
        return action != null || (pass.callsFunctions() && !(pass.wasSharedOutsideInitialiser() && isProven()));
    }

    private boolean isProven() {
        Lifted lifted = tiers.lifted();
        Lifted any =
                lifted != null ? lifted : pass.tiers(true, settings.fastMath()).lifted();
        return !pass.callsFunctions() || (any != null && any.proves(own.frame));
    }

    boolean stopsEarly() {
        return pass.sink(0).kind() == Kind.FIRST;
    }

    long span() {
        return span;
    }

    /** The position of the failure that {@link #run} threw. */
    long failedAt() {
        return job == null ? own.failedAt() : job.failedAt();
    }

    Frame newFrame() {
        Frame frame = pass.newFrame(nodes);
        if (drivers != null) {
            frame.setHost(drivers);
        }
        return frame;
    }

    private Drivers drivers() {
        Drivers known = drivers;
        if (known == null) {
            known = new Drivers(this, own.frame);
            drivers = known;
        }
        return known;
    }

    /** Whether one thread goes through all the blocks, so that the work inside each may be shared. */
    boolean mayShareWithinBlock() {
        return job == null && !alone;
    }

    void runRange(Tiers chosen, Frame frame, long base, int from, int to) {
        runRange(settings.simd(), chosen, frame, base, from, to);
    }

    private static void runRange(Simd simd, Tiers tiers, Frame frame, long base, int from, int to) {
        if (simd == Simd.AUTO) {
            tiers.runAuto(frame, base, from, to);
        } else if (simd == Simd.OFF) {
            tiers.runPlain(frame, base, from, to);
        } else {
            tiers.runEager(frame, base, from, to);
        }
    }

    /** Whether a position still matters. On the caller alone, a cancellation is thrown. */
    boolean needs(long position) {
        SharedRanges shared = job;
        if (shared == null) {
            scope.checkCancelled();
        }
        return shared == null || shared.needs(position);
    }

    /** Notes that nothing after a position matters. */
    void decide(long position) {
        decided = true;
        if (job != null) {
            job.decide(position);
        }
    }

    /** Gives a finished block to the action, if there is one. */
    void handOver(Frame frame, int seat, long position) {
        BlockAction receiver = action;
        if (receiver != null) {
            Object[] buffers = new Object[pass.sinkCount()];
            for (int i = 0; i < buffers.length; i++) {
                buffers[i] = frame.buffer(pass.sink(i));
            }
            receiver.accept(
                    seat, position, buffers, (int) frame.state(pass.sink(0)).count());
        }
    }
}
