package dev.parray.fusion.exec;

import static dev.parray.fusion.expr.Reductions.BLOCK;

import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.pass.CachedPlan;
import dev.parray.fusion.pass.Frame;
import dev.parray.fusion.pass.LiftedPass;
import dev.parray.fusion.pass.Pass;
import dev.parray.fusion.pass.Tiers;
import dev.parray.fusion.policy.Contest;
import dev.parray.fusion.policy.Forecast;
import dev.parray.fusion.policy.Pace;
import dev.parray.gang.work.Scope;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** One run of one pass: on the caller, on the gang, or first one and then the other, as its {@link Forecast} says. */
public final class PassRun {
    /** A scan that has sent its helpers away gets new ones with its next job. */
    private static final long SPANS_PER_SCAN_JOB = 1024;

    final Scope scope;
    final Settings settings;
    public final Pass pass;
    Forecast forecast;
    /** Where the run ends: at the end of the pass, unless it is one {@link #part}. */
    long extent;

    private final Node[] nodes;
    private final Tiers tiers;
    /** The lifted form, if it proves that this call's functions are pure. */
    private final @Nullable LiftedPass proof;

    private final Cursor own;
    private final @Nullable BlockAction action;
    /** The positions that go, in order, to one thread: one container's, or one of the action's spans. */
    private final long span;

    private @Nullable BlockHost host;
    private @Nullable SharedRanges job;
    private boolean alone;
    private boolean decided;

    PassRun(CachedPlan.Bound bound, Scope scope, Settings settings) {
        this(bound, scope, settings, null, BLOCK);
    }

    /** A run that gives each block of the pass's buffers to an action. */
    PassRun(CachedPlan.Bound bound, Scope scope, Settings settings, @Nullable BlockAction action, long span) {
        this(bound.pass().newFrame(bound.nodes()), bound.nodes(), scope, settings, action, span);
    }

    private PassRun(
            Frame frame, Node[] nodes, Scope scope, Settings settings, @Nullable BlockAction action, long span) {
        this.scope = scope;
        this.settings = settings;
        this.pass = frame.pass();
        this.nodes = nodes;
        this.extent = frame.extent();
        this.action = action;
        this.span = pass.collects() ? containerSpan(extent) : span;
        this.tiers = frame.tiers(false, settings.fastMath());
        LiftedPass lifted = frame.lifted(settings.fastMath());
        this.proof = pass.callsFunctions() && lifted != null && lifted.proves(frame) ? lifted : null;
        this.forecast = newForecast(frame);
        this.own = new Cursor(this, frame);
    }

    private Forecast newForecast(Frame frame) {
        boolean actionCallsUser = action != null && action.callsUser();
        boolean steady = !actionCallsUser && tiers.isSteady(frame);
        boolean proven = !pass.callsFunctions() || proof != null;
        boolean initialised = !pass.callsFunctions() || (proof != null && proof.needsNoInitialiser());
        boolean stopsEarly = pass.sink(0).reduction().stopsEarly();
        return new Forecast(
                pass.cost(),
                scope.threads(),
                steady,
                proven,
                actionCallsUser || !initialised,
                stopsEarly,
                pass.scans(),
                pass.hasParallelWork());
    }

    /** Containers can be costly to make and merge, so their number grows with the root of the length. */
    private static long containerSpan(long extent) {
        long blocks = Math.ceilDiv(extent, BLOCK);
        long most = Math.clamp((long) Math.sqrt((double) blocks), 8, 256);
        return BLOCK * Long.highestOneBit(Math.max(1, 2 * Math.ceilDiv(blocks, most) - 1));
    }

    static Total run(CachedPlan.Bound bound, Scope scope, Settings settings) {
        Pass pass = bound.pass();
        Frame frame = pass.newFrame(bound.nodes());
        long extent = frame.extent();
        Tiers tiers = frame.tiers(false, settings.fastMath());
        if (extent <= BLOCK && pass.isSimple() && isBrief(frame, tiers, scope)) {
            runRange(settings, tiers, frame, 0, 0, (int) extent);
            return frame.pass().finish(frame, pass.take(frame, false));
        }
        return new PassRun(frame, bound.nodes(), scope, settings, null, BLOCK).run();
    }

    private static boolean isBrief(Frame frame, Tiers tiers, Scope scope) {
        boolean steady = tiers.isSteady(frame);
        return Forecast.isBrief(frame.pass().cost(), frame.extent(), steady, !steady && scope.hasOtherWork());
    }

    /** Keeps the pass on this thread. */
    PassRun alone() {
        alone = true;
        return this;
    }

    Total run() {
        return OutOfLine.runWhole(this);
    }

    Total runWhole() {
        return own.frame.pass().finish(own.frame, part(0, extent));
    }

    /**
     * Runs some positions, whole spans where bracketing matters, and gives the unfinished total of all parts so far.
     */
    public Total part(long from, long to) {
        extent = to;
        alone |= !forecast.canShare(to - from) || pass.isOneChain();
        if (pass.needsHost()) {
            own.frame.setHost(host());
        }
        return !alone && forecast.isCloseCall(to - from)
                ? runAsContestSays(from)
                : runFrom(from, !alone && forecast.sharesAtOnce(to - from));
    }

    private Total runAsContestSays(long start) {
        Contest contest = pass.contest();
        int call = contest.nextCall();
        long began = Contest.isTimed(call) ? now() : 0;
        Total total = runFrom(start, contest.shares(call));
        if (Contest.isTimed(call)) {
            contest.record(call, (float) (now() - began) / (float) (extent - start));
        }
        return total;
    }

    private Total runFrom(long start, boolean sharesAtOnce) {
        long position = sharesAtOnce ? start : runOnCaller(start);
        if (position < extent && !decided && Confinement.holds(own.frame, nodes, action, settings)) {
            alone = true;
            position = runOnCaller(position);
        }
        while (position < extent && !decided) {
            position = share(position);
        }
        own.close(position);
        return totalSoFar();
    }

    /** The total of all parts until now. After a failure in a pass that packs, that of the positions before it. */
    Total totalSoFar() {
        Total total = own.partials.total();
        return total == null ? own.take(0) : total;
    }

    /** Runs until the end, or until the rest is worth sharing. */
    private long runOnCaller(long start) {
        Pace pace = forecast.paceOfCaller(settings.clock(), extent - start, !alone);
        boolean retimes = pace == null && forecast.isWorthTiming(extent - start);
        long began = retimes ? now() : 0;
        own.pace = pace;
        long position = own.advance(tiers, start, extent);
        if (retimes) {
            pass.cost().record(now() - began, extent - start);
        } else if (pace != null) {
            pace.recordIn(pass.cost());
        }
        return position;
    }

    /** Runs some positions from {@code start} with help, and returns the one after them. */
    private long share(long start) {
        // The blocks of a single span are of no use to other threads.
        long toDealOut = span >= extent ? Math.min(extent - start, BLOCK) : extent - start;
        if (takesWholeSpans() && (start % span != 0 || forecast.sharesWithinBlocks(toDealOut))) {
            return finishBlock(start);
        }
        own.close(start);
        tiers.prepare(own.frame, settings.simd() == SimdMode.EAGER);
        long end = pass.scans() ? start + Math.min(extent - start, SPANS_PER_SCAN_JOB * span) : extent;
        SharedRanges shared = new SharedRanges(this, tiers, own, start, end);
        job = shared;
        shared.runAll();
        job = null;
        return end;
    }

    private long finishBlock(long start) {
        scope.checkCancelled();
        boolean splits = forecast.hasSlowBlocks();
        if (splits) {
            own.frame.setHost(host());
        }
        own.pace = null;
        long end = Math.min(extent, (start | (BLOCK - 1)) + 1);
        return own.advance(own.frame.tiers(splits, settings.fastMath()), start, end);
    }

    /** Notes how long a scan waited for its carry. Without a core each, every block would wait for the scheduler. */
    void noteWait(long nanos) {
        SharedRanges shared = job;
        if (shared != null && forecast.isStall(nanos)) {
            shared.goOnAlone();
        }
    }

    /** Notes that the functions were shared from outside any static initialiser, which makes sharing them cheaper. */
    void noteSharedOutsideInitialiser() {
        if (proof != null) {
            proof.noteSharedOutsideInitialiser();
            forecast = newForecast(own.frame);
        }
    }

    long now() {
        return settings.clock().now();
    }

    /** Whether threads may divide the positions only between spans. */
    boolean takesWholeSpans() {
        return pass.isBracketed() || action != null;
    }

    public long span() {
        return span;
    }

    /** The position of the failure that {@link #run} threw. */
    long failedAt() {
        return job == null ? own.failedAt() : job.failedAt();
    }

    Frame newFrame() {
        Frame frame = pass.newFrame(nodes);
        if (host != null) {
            frame.setHost(host);
        }
        return frame;
    }

    private BlockHost host() {
        BlockHost known = host;
        if (known == null) {
            known = new BlockHost(this, own.frame);
            host = known;
        }
        return known;
    }

    /** Whether one thread goes through all the blocks, so that the work inside each may be shared. */
    boolean mayShareWithinBlock() {
        return job == null && !alone;
    }

    void runRange(Tiers chosen, Frame frame, long base, int from, int to) {
        runRange(settings, chosen, frame, base, from, to);
    }

    private static void runRange(Settings settings, Tiers tiers, Frame frame, long base, int from, int to) {
        SimdMode simd = settings.simd();
        if (simd == SimdMode.AUTO) {
            tiers.runAuto(frame, base, from, to, settings.clock());
        } else if (simd == SimdMode.OFF) {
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

    /** Tells a cancellation, after which any range may be missing, from a function that throws the same class. */
    void rethrowIfCancelled(Throwable failure) {
        if (failure instanceof CancellationException) {
            scope.checkCancelled();
        }
    }

    /** Notes that nothing after a position matters. */
    void decide(long position) {
        decided = true;
        if (job != null) {
            job.decide(position);
        }
    }

    boolean takesPartialBlocks() {
        return action == null || action.takesPartialBlocks();
    }

    /** Gives a block to the action, and says whether there is one. After a failure, some columns may be ahead. */
    boolean handOver(Frame frame, long position) {
        if (action == null) {
            return false;
        }
        Object[] buffers = new Object[pass.sinkCount()];
        long complete = BLOCK;
        for (int i = 0; i < buffers.length; i++) {
            buffers[i] = frame.buffer(pass.sink(i));
            complete = Math.min(complete, frame.state(pass.sink(i)).count());
        }
        action.accept(position, buffers, (int) complete);
        return true;
    }
}
