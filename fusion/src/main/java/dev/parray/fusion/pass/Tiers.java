package dev.parray.fusion.pass;

import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.lift.LongProducts;
import dev.parray.fusion.jit.simd.Machine;
import dev.parray.fusion.plan.Stage;
import dev.parray.fusion.policy.Clock;
import dev.parray.fusion.policy.Tiering;
import dev.parray.fusion.policy.Tiering.Phase;
import dev.parray.fusion.policy.Trial;
import dev.parray.gang.work.Recorder;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Runs each range with a pass's plain kernels or its lifted ones, as its {@link Tiering} says. They give the same bits
 * and keep the same state, so the choice may change at any position.
 */
public final class Tiers {
    /** The most lifted forms of one pass, each for captures of other classes. */
    private static final int MOST_FORMS = 4;
    /** In eager mode, this many positions are checked against the real functions. */
    private static final int EAGER_CHECKS = 8192;

    public static final String MEASURED_SLOWER = "the lifted kernel measured slower on this machine, and was dropped";
    private static final String MEASURED_FASTER = "the lifted kernel measured faster";

    private static final AtomicBoolean WARNED = new AtomicBoolean();

    private final Pass pass;
    private final boolean split;
    private final boolean fastMath;
    private final int form;
    private volatile Program plain;

    /** For the calls whose captures do not fit this one's lifted form. */
    private volatile @Nullable Tiers next;

    private final Tiering tiering = new Tiering();
    private volatile @Nullable LiftedPass lifted;
    private int eagerChecks;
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
        return tiering.phase();
    }

    /** A range lies within an aligned window of this many positions: a block, or several where nothing is per block. */
    public int window() {
        return window;
    }

    /** The lifted form, or null while the pass is cold. */
    public @Nullable LiftedPass lifted() {
        return lifted;
    }

    /** Whether every element is known to cost about the same. */
    public boolean isSteady(Frame frame) {
        LiftedPass code = lifted;
        return !pass.callsFunctions() || (code != null && code.isSteady(frame));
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
        if (phase() == Phase.COLD) {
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
        Phase phase = tiering.phase();
        LiftedPass code = lifted;
        if (phase == Phase.COLD) {
            runCold(frame, base, from, to, clock);
        } else if (code == null || !tiering.mayRunLifted(to - from) || !code.fits(frame)) {
            runPlain(frame, base, from, to);
        } else if (phase == Phase.SWITCHED) {
            code.program().run(frame, base, from, to, false);
        } else if (tiering.claimTrial(to - from, frame.isShort())) {
            runOnTrial(code, frame, base, from, to, clock);
        } else {
            runPlain(frame, base, from, to);
        }
    }

    private void runCold(Frame frame, long base, int from, int to, Clock clock) {
        if (tiering.claimLifting(clock)) {
            try {
                becomeHot(frame, clock);
            } catch (VirtualMachineError mayPass) {
                tiering.noteLiftingFailed();
            } finally {
                tiering.release();
            }
        }
        if (tiering.addUntimedHeat(to - from, pass.cost())) {
            runPlain(frame, base, from, to);
        } else {
            long start = clock.now();
            runPlain(frame, base, from, to);
            tiering.addHeat(clock.now() - start, to - from, frame.extent(), clock);
        }
    }

    private void becomeHot(Frame frame, Clock clock) {
        String unavailable = Machine.whyUnavailable();
        if (unavailable != null && !WARNED.getAndSet(true)) {
            System.getLogger("dev.parray").log(System.Logger.Level.WARNING, "PArray runs without SIMD: " + unavailable);
        }
        LiftedPass code = lift(frame);
        clock.noteLifterLoaded();
        if (code == null) {
            tiering.noteLiftingFailed();
            return;
        }
        if (code.width() == 0 && rulesOutLongProducts(frame)) {
            // Nothing lifted, but without the guard on long products the JIT may vectorise the loop itself.
            plain = plainProgram(false);
        }
        tiering.noteLifted(code.width(), clock);
        if (phase() == Phase.REFUSED) {
            settle(code, code.whyScalar(pass.stages()));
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

    private void runOnTrial(LiftedPass code, Frame frame, long base, int from, int to, Clock clock) {
        try {
            Trial trial = tiering.trial(clock);
            Phase verdict = Phase.ON_TRIAL;
            if (!trial.isOverBudget()) {
                verdict = runSlices(trial, code, frame, base, from, to, clock);
            } else if (to - from >= Tiering.SHORTEST_TIMED_RANGE) {
                trial.chargePlain(time(plain, frame, base, from, to, false, clock));
            } else {
                runPlain(frame, base, from, to);
                trial.chargeUntimedPlain(to - from, pass.cost());
            }
            String distrust = code.program().whyDistrusted();
            if (tiering.noteVerdict(verdict, distrust != null)) {
                settle(code, distrust != null ? distrust : verdict == Phase.SLOWER ? MEASURED_SLOWER : MEASURED_FASTER);
            }
        } finally {
            tiering.release();
        }
    }

    /** Runs a range in four parts: plain up to a whole vector, a lifted slice, a plain slice to match, and plain. */
    private Phase runSlices(Trial trial, LiftedPass code, Frame frame, long base, int from, int to, Clock clock) {
        int start = (from + code.width() - 1) & -code.width();
        int length = trial.nextSliceLength(to - start);
        int middle = start + length;
        trial.chargePlain(time(plain, frame, base, from, start, false, clock));
        long liftedTook = time(code.program(), frame, base, start, middle, trial.checksNextSlice(), clock);
        if (trial.emptyCalls() > 0 && length > 0 && !pass.isDecided(frame)) {
            long began = clock.now();
            code.program().prod(frame, middle, trial.emptyCalls());
            trial.chargeLifted(clock.now() - began);
        }
        long plainTook = time(plain, frame, base, middle, middle + length, false, clock);
        trial.chargePlain(plainTook + time(plain, frame, base, middle + length, to, false, clock));
        if (frame.unverified) {
            frame.unverified = false;
            return Phase.ON_TRIAL;
        }
        return trial.score(to - from, length, liftedTook, plainTook, pass.isDecided(frame));
    }

    /** Runs a range and returns its time, less any wait for a scan's carry. */
    private long time(Program program, Frame frame, long base, int from, int to, boolean checks, Clock clock) {
        if (from == to || pass.isDecided(frame)) {
            return 0;
        }
        long start = clock.now() - frame.waitedNanos;
        program.run(frame, base, from, to, checks);
        return clock.now() - frame.waitedNanos - start;
    }

    /** Reports the choice of kernels, and lengthens the ranges if neither form has buffers or a total for each block. */
    private void settle(LiftedPass code, String reason) {
        if (!pass.closesEachBlock() && plain.isOneKernel() && code.program().isOneKernel()) {
            window = Reductions.LONGEST_RANGE;
        }
        if (Recorder.isOn()) {
            TierDecidedEvent.record(Stage.describe(pass.stages()), phase() == Phase.SWITCHED, reason);
        }
    }
}
