package dev.parray.fusion.pass;

import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.lift.LongProducts;
import dev.parray.fusion.jit.simd.Machine;
import dev.parray.fusion.plan.Stage;
import dev.parray.fusion.policy.Clock;
import dev.parray.gang.work.Recorder;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Chooses, for each range, between a pass's plain kernels and its lifted ones. They give the same bits and keep the
 * same state, so the choice may change at any position. No thread ever waits here: while one lifts or runs the trial,
 * the others run plain.
 */
public final class Tiers {
    /** Where a pass stands. */
    public enum Phase {
        COLD,
        ON_TRIAL,
        SWITCHED,
        SLOWER,
        REFUSED
    }

    /** The most lifted forms of one pass, each for captures of other classes. */
    private static final int MOST_FORMS = 4;
    /** A shorter range is not worth two looks at the clock, and is charged by its length. */
    static final int SHORTEST_TIMED = 256;

    /** A call that looks like taking this long is lifted without waiting for so much heat. */
    private static final double LONG_CALL_NANOS = 5e8;

    private static final int NANOS_PER_CALL = 400;
    private static final int EAGER_CHECKS = 8192;
    private static final int LONGER_RANGE_FOR_RETRIAL = 8;

    public static final String MEASURED_SLOWER = "the lifted kernel measured slower on this machine, and was dropped";

    private static final AtomicBoolean WARNED = new AtomicBoolean();

    private final Pass pass;
    private final boolean split;
    private final boolean fastMath;
    private final int form;
    private volatile Program plain;

    /** For the calls whose captures do not fit this one's lifted form. */
    private volatile @Nullable Tiers next;

    private final AtomicBoolean busy = new AtomicBoolean();
    private volatile Phase phase = Phase.COLD;
    private volatile @Nullable LiftedPass lifted;
    private volatile @Nullable Trial trial;

    /** Counters that lose updates under contention, which only delays what they lead to. */
    private long heat;

    private int eagerChecks;
    private double fastestNanos = Double.MAX_VALUE;
    private int window = Reductions.BLOCK;

    Tiers(Pass pass, boolean split, boolean fastMath) {
        this(pass, split, fastMath, 1);
    }

    private Tiers(Pass pass, boolean split, boolean fastMath, int form) {
        this.form = form;
        this.pass = pass;
        this.split = split;
        this.fastMath = fastMath;
        this.plain = plainProgram(true);
    }

    private Program plainProgram(boolean mayMultiply) {
        return new Program(pass, new StepLayout(pass, split).realSteps(mayMultiply), split);
    }

    /** These kernels, or others of the same pass if the frame's captures are not those that these were lifted for. */
    Tiers suiting(Frame frame) {
        LiftedPass code = lifted;
        if (code == null || !code.isGuarded() || form == MOST_FORMS || code.fits(frame)) {
            return this;
        }
        Tiers other = next;
        if (other == null) {
            other = new Tiers(pass, split, fastMath, form + 1);
            next = other;
        }
        return other.suiting(frame);
    }

    public Phase phase() {
        return phase;
    }

    /** A range lies within an aligned window of this many positions: a block, or several where nothing is per block. */
    public int window() {
        return window;
    }

    /** The lifted form, or null while the pass is cold. */
    public @Nullable LiftedPass lifted() {
        return lifted;
    }

    /** The lifted form, made now if need be; null if there is no heap or stack for that just now. */
    public @Nullable LiftedPass lift(Frame sample) {
        LiftedPass known = lifted;
        if (known == null) {
            try {
                known = liftUnseen(sample);
                lifted = known;
            } catch (VirtualMachineError mayPass) {
                return null;
            }
        }
        return known;
    }

    /** A lifted form that is not kept, for a frame whose nodes only stand in for real ones. */
    public LiftedPass liftUnseen(Frame sample) {
        return PassLifter.lift(sample, split, fastMath, Machine.cpu());
    }

    /** Makes what is needed first, so that the threads of a job do not each make their own. */
    public void prepare(Frame sample, boolean eager) {
        if (eager) {
            lift(sample);
        }
        if (phase == Phase.COLD) {
            for (Step step : plain.steps()) {
                step.prepare();
            }
        }
    }

    /** Runs the real functions. */
    public void runPlain(Frame frame, long base, int from, int to) {
        plain.run(frame, base, from, to, false);
    }

    /** Runs the lifted kernels, however cold. */
    public void runEager(Frame frame, long base, int from, int to) {
        LiftedPass code = lift(frame);
        if (code == null || code.width() == 0 || !code.fits(frame)) {
            runPlain(frame, base, from, to);
            return;
        }
        boolean checks = eagerChecks < EAGER_CHECKS;
        code.program().run(frame, base, from, to, checks);
        if (checks) {
            eagerChecks += to - from;
        }
    }

    /** Runs whichever has measured faster. */
    public void runAuto(Frame frame, long base, int from, int to, Clock clock) {
        Phase now = phase;
        LiftedPass code = lifted;
        if (now == Phase.COLD) {
            runCold(frame, base, from, to, clock);
        } else if (now == Phase.REFUSED || code == null || to - from < 2 * (code.width() & -2) || !code.fits(frame)) {
            runPlain(frame, base, from, to);
        } else if (now == Phase.SWITCHED) {
            code.program().run(frame, base, from, to, false);
        } else {
            runUndecided(code, frame, base, from, to, clock);
        }
    }

    private void runCold(Frame frame, long base, int from, int to, Clock clock) {
        if (heat > clock.hotNanos() && busy.compareAndSet(false, true)) {
            try {
                becomeHot(frame, clock);
            } catch (VirtualMachineError mayPass) {
                heat = 0;
            } finally {
                busy.set(false);
            }
        }
        float cost = pass.nanosPerElement();
        if (to - from < SHORTEST_TIMED && cost < NANOS_PER_CALL) {
            heat += NANOS_PER_CALL + (long) (cost * (to - from));
            runPlain(frame, base, from, to);
        } else {
            long start = clock.now();
            runPlain(frame, base, from, to);
            long took = clock.now() - start;
            fastestNanos = Math.min(fastestNanos, (double) took / (to - from));
            boolean isLongCall = heat > Clock.HOT_NANOS * 4 && fastestNanos * (double) frame.extent() > LONG_CALL_NANOS;
            // One slow range, such as the first of all, does not make a pass hot.
            heat += Math.min(isLongCall ? 16 * took : took, clock.hotNanos() / 8 + 1);
        }
    }

    private void becomeHot(Frame frame, Clock clock) {
        if (phase != Phase.COLD) {
            return;
        }
        String unavailable = Machine.whyUnavailable();
        if (unavailable != null && !WARNED.getAndSet(true)) {
            System.getLogger("dev.parray").log(System.Logger.Level.WARNING, "PArray runs without SIMD: " + unavailable);
        }
        LiftedPass code = lift(frame);
        clock.noteLifterLoaded();
        if (code == null) {
            heat = 0;
        } else if (code.width() == 0) {
            if (rulesOutLongProducts(frame)) {
                // Nothing lifted, but without the guard on long products the JIT may vectorise the loop itself.
                plain = plainProgram(false);
            }
            decide(Phase.REFUSED, code.whyScalar(pass.stages()));
        } else {
            trial = new Trial(plain, code, clock);
            phase = Phase.ON_TRIAL;
        }
    }

    private boolean rulesOutLongProducts(Frame frame) {
        try {
            return pass.stages().stream()
                    .map(Stage::vertex)
                    .filter(Vertex::hasFunction)
                    .allMatch(vertex -> LongProducts.areRuledOut(frame.apply(vertex.slot())));
        } catch (RuntimeException | LinkageError reportedByLifting) {
            return false;
        }
    }

    private void runUndecided(LiftedPass code, Frame frame, long base, int from, int to, Clock clock) {
        Trial current = trial;
        int length = to - from;
        if (current == null
                || length < Trial.shortestRange(code.width())
                || (code.width() > 1 && frame.isShort())
                || (phase == Phase.SLOWER && length < LONGER_RANGE_FOR_RETRIAL * current.longestRange())
                || busy.get()
                || !busy.compareAndSet(false, true)) {
            runPlain(frame, base, from, to);
            return;
        }
        try {
            if (phase == Phase.SLOWER) {
                current = new Trial(plain, code, clock);
                trial = current;
                phase = Phase.ON_TRIAL;
            }
            Trial.Verdict verdict = current.run(frame, base, from, to);
            String distrust = code.program().whyDistrusted();
            if (distrust != null) {
                decide(Phase.REFUSED, distrust);
            } else if (verdict == Trial.Verdict.FASTER) {
                decide(Phase.SWITCHED, "the lifted kernel measured faster");
            } else if (verdict == Trial.Verdict.SLOWER) {
                decide(Phase.SLOWER, MEASURED_SLOWER);
            }
        } finally {
            busy.set(false);
        }
    }

    private void decide(Phase outcome, String reason) {
        if (needsNoBlocks()) {
            window = Reductions.LONGEST_RANGE;
        }
        phase = outcome;
        if (Recorder.isOn()) {
            TierDecidedEvent.record(Stage.describe(pass.stages()), outcome == Phase.SWITCHED, reason);
        }
    }

    /** Whether neither form has block buffers or a total for each block. That is known only after lifting. */
    private boolean needsNoBlocks() {
        LiftedPass code = lifted;
        return !pass.closesEachBlock()
                && plain.isOneKernel()
                && code != null
                && code.program().isOneKernel();
    }
}
