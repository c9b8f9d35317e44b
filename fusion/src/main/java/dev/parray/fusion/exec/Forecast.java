package dev.parray.fusion.exec;

import static dev.parray.fusion.expr.Reductions.BLOCK;

import dev.parray.fusion.pass.Frame;
import dev.parray.fusion.pass.LiftedPass;
import dev.parray.fusion.pass.Pass;
import dev.parray.fusion.pass.Tiers;
import dev.parray.fusion.policy.Contest;
import dev.parray.gang.work.Scope;
import org.jspecify.annotations.Nullable;

/**
 * What one run of a pass should cost, and so who runs it. The choice rests on time, since few elements may be slow:
 *
 * <ul>
 *   <li>A pass whose functions have never been timed is shared at once.
 *   <li>One that should take long enough, at its last cost per element, is shared at once.
 *   <li>A steady one near that limit goes the way that has been faster in its {@link Contest}.
 *   <li>Any other starts on the caller. If its bytecode proves a steady cost it reads no clock, nor does a short one
 *       in a job that has other work. Otherwise a {@link Pace} times it, and shares the rest if it turns out slow.
 * </ul>
 */
final class Forecast {
    /** The least work, in nanoseconds, that gains from a hand-out and a join. */
    private static final long WORTH_SHARING = 5_000;
    /** The same where the caller's stack must be searched for a static initialiser first. */
    private static final long WORTH_A_STACK_WALK = 25_000;
    /** From this much work, or this many positions, even a steady pass is timed: its data may have left the cache. */
    private static final long WORTH_TIMING = 2_500;

    private static final long SHORTEST_TIMED = 8L * BLOCK;
    /** A pass whose cost is not proven runs no more positions than this without a look at the clock. */
    private static final int LONGEST_TRUSTED = 256;
    /** From this much work, sharing pays even if the workers are asleep. */
    private static final long SURE_TO_GAIN = 40_000;

    /** The least work that is worth a claim. */
    private static final long GRAIN_NANOS = 1_000;
    /** What a pass is taken to cost until it is timed. */
    private static final float UNTIMED_NANOS_PER_ELEMENT = 0.25f;
    /** A block this slow is shared within itself, however many there are. */
    private static final long SLOWEST_WHOLE_BLOCK = 20_000_000;

    private static final double LONGEST_BRIEF_WAIT = 60_000;
    /** Ranges shorter than a few vectors would keep lifted code from running. */
    private static final int SHORTEST_LIFTED_RANGE = 64;

    private final Pass pass;
    private final int threads;
    private final boolean actionCallsUser;
    private final boolean steady;
    /** Whether every function is known to be pure, and to use only classes that are initialised. */
    private final boolean proven;

    private final @Nullable LiftedPass lifted;

    /** {@code actionCallsUser} says that each block also goes to the user's code. */
    Forecast(Frame frame, boolean fastMath, int threads, boolean actionCallsUser) {
        this.pass = frame.pass();
        this.threads = threads;
        this.actionCallsUser = actionCallsUser;
        Tiers tiers = frame.tiers(false, fastMath);
        this.steady = !actionCallsUser && isSteady(frame, tiers);
        this.lifted = frame.lifted(fastMath);
        this.proven = !pass.callsFunctions() || (lifted != null && lifted.proves(frame));
    }

    /**
     * Whether a pass needs no clock. It is sure to be over before it could be shared, or it is a short one that has
     * been quick before, and no thread is waiting for its work.
     */
    static boolean isBrief(Frame frame, Tiers tiers, Scope scope) {
        float cost = frame.pass().nanosPerElement();
        return frame.extent() * cost < WORTH_TIMING
                && (isSteady(frame, tiers) || (frame.extent() <= LONGEST_TRUSTED && cost > 0 && scope.hasOtherWork()));
    }

    private static boolean isSteady(Frame frame, Tiers tiers) {
        LiftedPass lifted = tiers.lifted();
        return !frame.pass().callsFunctions() || (lifted != null && lifted.isSteady(frame));
    }

    boolean sharesAtOnce(long positions) {
        return isUntimed() || (cost() * (double) positions >= (double) worthSharing() && !stopsEarly());
    }

    /** Whether only trying can tell if sharing pays. */
    boolean isCloseCall(long positions) {
        double nanos = pass.nanosPerElement() * (double) positions;
        return nanos >= WORTH_TIMING && nanos < SURE_TO_GAIN && steady && !stopsEarly() && !mayInitialiseClasses();
    }

    boolean isWorthTiming(long positions) {
        return positions >= SHORTEST_TIMED || pass.nanosPerElement() * (double) positions >= WORTH_TIMING;
    }

    /** A pace for the caller on its own, or null if it needs none. */
    @Nullable
    Pace paceOfCaller(long positions, boolean mayShare) {
        return steady && !stopsEarly()
                ? null
                : new Pace(firstStride(positions), mayShare ? worthSharing() : Pace.NEVER);
    }

    /** A pace for a thread in a job, or null if it needs none. A scan must not keep the next block waiting. */
    @Nullable
    Pace paceInJob(long positions) {
        return steady ? null : new Pace(pass.scans() ? BLOCK : firstStride(positions), Pace.NEVER);
    }

    /** Whether the work inside one block is worth sharing. */
    boolean hasSlowBlocks() {
        return pass.hasParallelWork() && (isUntimed() || blockNanos() > 3.0 * worthSharing());
    }

    /** Whether whole blocks would leave threads idle, or cancellation waiting. */
    boolean sharesWithinBlocks(long positions) {
        return hasSlowBlocks() && (positions < 2L * BLOCK * threads || blockNanos() > SLOWEST_WHOLE_BLOCK);
    }

    /** The fewest positions that are worth a claim. */
    long grain(long positions) {
        long fair = Math.max(1, positions / (16L * threads));
        long quick = (long) ((stopsEarly() ? WORTH_SHARING : GRAIN_NANOS) / cost());
        // A cold kernel is slow, but must see long ranges: C2 unrolls a loop only as far as it has seen it run.
        long grain = isUntimed() ? fair / 64 : Math.clamp(quick, fair / 16, steady ? 4 * fair : fair);
        long least = proven ? Math.min(fair, SHORTEST_LIFTED_RANGE) : 1;
        return Long.highestOneBit(Math.clamp(grain, least, 8L * BLOCK));
    }

    /** Whether a wait for a scan's carry was so long that the threads cannot each have had a core. */
    boolean isStall(long nanos) {
        return (double) nanos > Math.max(LONGEST_BRIEF_WAIT, 8 * blockNanos());
    }

    /** Whether a helper might wait for a class that the caller is initialising. */
    boolean mayInitialiseClasses() {
        return actionCallsUser || (pass.callsFunctions() && !(proven && lifted != null && lifted.needsNoInitialiser()));
    }

    void noteSharedOutsideInitialiser() {
        if (proven && lifted != null) {
            lifted.noteSharedOutsideInitialiser();
        }
    }

    boolean stopsEarly() {
        return pass.sink(0).reduction().stopsEarly();
    }

    private int firstStride(long positions) {
        return steady ? BLOCK : proven && positions > 4 * SHORTEST_LIFTED_RANGE ? SHORTEST_LIFTED_RANGE : 1;
    }

    private boolean isUntimed() {
        return !steady && pass.nanosPerElement() == 0;
    }

    private double blockNanos() {
        return cost() * BLOCK;
    }

    private float cost() {
        return pass.nanosPerElement() == 0 ? UNTIMED_NANOS_PER_ELEMENT : pass.nanosPerElement();
    }

    private long worthSharing() {
        return mayInitialiseClasses() ? WORTH_A_STACK_WALK : WORTH_SHARING;
    }
}
