package dev.parray.fusion.policy;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * When a pass moves from its plain kernels to its lifted ones. Only a thread that holds the claim changes the phase or
 * uses the trial. Nobody waits for the claim: the other threads run the plain kernels meanwhile.
 */
public final class Tiering {
    /** Where a pass stands. */
    public enum Phase {
        /** Gathers heat, which is time in the plain kernels, until that would pay for lifting. */
        COLD,
        /** Lifted, and waiting for the verdict of a {@link Trial}. */
        ON_TRIAL,
        /** Won its trial. */
        SWITCHED,
        /** Lost its trial. A much longer range starts another. */
        SLOWER,
        /** Nothing lifted, or the lifted code failed a check. */
        REFUSED
    }

    /** A shorter range is not worth two reads of the clock, and is charged by its length. */
    public static final int SHORTEST_TIMED_RANGE = 256;

    private static final int NANOS_PER_CALL = 400;
    /** A call that looks like taking this long gathers heat faster, so that most of it can still run lifted. */
    private static final double LONG_CALL_NANOS = 5e8;

    private static final int RANGE_GROWTH_FOR_RETRIAL = 8;

    private final AtomicBoolean claimed = new AtomicBoolean();
    private volatile Phase phase = Phase.COLD;
    private volatile @Nullable Trial trial;
    private int width;

    /** Threads may lose each other's updates to these two, which only delays the lifting. */
    private long heat;

    private double fastestNanosPerElement = Double.MAX_VALUE;

    public Phase phase() {
        return phase;
    }

    /** Adds the heat of a cold range without timing it, or returns false if it is long or slow enough to be timed. */
    public boolean addUntimedHeat(int length, Cost cost) {
        boolean brief = length < SHORTEST_TIMED_RANGE && cost.of(1) < NANOS_PER_CALL;
        if (brief) {
            heat += NANOS_PER_CALL + (long) cost.of(length);
        }
        return brief;
    }

    /** Adds the heat of a cold range that took {@code nanos}, in a call of {@code extent} positions. */
    public void addHeat(long nanos, int length, long extent, Clock clock) {
        fastestNanosPerElement = Math.min(fastestNanosPerElement, (double) nanos / length);
        boolean isLongCall = heat > Clock.HOT_NANOS * 4 && fastestNanosPerElement * (double) extent > LONG_CALL_NANOS;
        // One slow range, such as the first of all, does not make a pass hot.
        heat += Math.min(isLongCall ? 16 * nanos : nanos, clock.hotNanos() / 8 + 1);
    }

    /** Whether this thread should lift the pass now. If so it holds the claim, and must {@link #release} it. */
    public boolean claimLifting(Clock clock) {
        boolean mine = heat > clock.hotNanos() && claim();
        if (mine && phase != Phase.COLD) {
            release();
            return false;
        }
        return mine;
    }

    /** Notes that there was no heap or stack to lift with. It is tried again when the pass is hot again. */
    public void noteLiftingFailed() {
        heat = 0;
    }

    /** Notes that the lifted kernels take {@code width} positions at a time, which is zero if nothing lifted. */
    public void noteLifted(int width, Clock clock) {
        this.width = width;
        trial = width == 0 ? null : new Trial(width, clock);
        phase = width == 0 ? Phase.REFUSED : Phase.ON_TRIAL;
    }

    /** Whether a pass that is no longer cold may give a range to its lifted kernels. Vectors need room for two. */
    public boolean mayRunLifted(int length) {
        return phase != Phase.REFUSED && (width == 1 || length >= 2 * width);
    }

    /**
     * Whether this thread should give a range to the {@link #trial}. If so it holds the claim, and must release it.
     *
     * @param isShortArray the whole array is too short for vectors to show their speed
     */
    public boolean claimTrial(int length, boolean isShortArray) {
        Trial last = trial;
        boolean hasRoomForSlices = width == 1 ? length >= 2 : length >= 4 * width && !isShortArray;
        return last != null
                && hasRoomForSlices
                && (phase != Phase.SLOWER || length >= RANGE_GROWTH_FOR_RETRIAL * last.longestRange())
                && claim();
    }

    /** The trial that was claimed: a new one, if the last was lost. */
    public Trial trial(Clock clock) {
        if (phase == Phase.SLOWER) {
            noteLifted(width, clock);
        }
        return Objects.requireNonNull(trial);
    }

    /** Takes the trial's verdict, unless a check has failed, and says whether the trial is over. */
    public boolean noteVerdict(Phase verdict, boolean failedCheck) {
        boolean isOver = failedCheck || verdict != Phase.ON_TRIAL;
        if (isOver) {
            phase = failedCheck ? Phase.REFUSED : verdict;
        }
        return isOver;
    }

    public void release() {
        claimed.set(false);
    }

    private boolean claim() {
        return !claimed.get() && claimed.compareAndSet(false, true);
    }
}
