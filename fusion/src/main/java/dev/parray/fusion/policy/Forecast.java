package dev.parray.fusion.policy;

import org.jspecify.annotations.Nullable;

/**
 * Who runs one call of a pass, and in what portions. The choice rests on time, since a few elements may be slow.
 *
 * @param steady the bytecode proves that every element costs about the same
 * @param proven every function is pure, and uses only classes that are initialised
 * @param mayInitialiseClasses a helper might wait for a class that the caller is initialising
 * @param stopsEarly the pass ends at the first element that it finds
 * @param scans each block needs a value from the block before
 * @param hasParallelWork some functions can run side by side within one block
 */
public record Forecast(
        Cost cost,
        int threads,
        boolean steady,
        boolean proven,
        boolean mayInitialiseClasses,
        boolean stopsEarly,
        boolean scans,
        boolean hasParallelWork) {
    /** The engine's block and its longest range, in positions. A test keeps them equal to the engine's. */
    static final int BLOCK = 4096;

    static final int LONGEST_RANGE = 8 * BLOCK;
    /** Ranges shorter than a few vectors would keep lifted code from running. */
    private static final int SHORTEST_LIFTED_RANGE = 64;
    /** A pass that is not steady runs no more positions than this without a read of the clock. */
    private static final int LONGEST_UNWATCHED = 256;

    private static final long WORTH_A_CLAIM_NANOS = 1_000;
    private static final long WORTH_TIMING_NANOS = 2_500;
    /** The least work that gains from a hand-out and a join. */
    private static final long WORTH_SHARING_NANOS = 5_000;
    /** The same where the caller's stack must first be searched for a static initialiser. */
    private static final long WORTH_A_STACK_WALK_NANOS = 25_000;
    /** From this much work, sharing pays even if the workers are asleep. */
    private static final long WORTH_WAKING_NANOS = 40_000;

    private static final long SHORTEST_STALL_NANOS = 60_000;
    private static final long SLOWEST_WHOLE_BLOCK_NANOS = 20_000_000;
    private static final double ASSUMED_NANOS_PER_ELEMENT = 0.25;

    /**
     * Whether a call should just run on the caller, with no clock and no forecast. It is sure to be over before it could
     * be shared, or it is a short one that has been quick before, in a job that has other work for idle threads.
     */
    public static boolean isBrief(Cost cost, long positions, boolean steady, boolean jobHasOtherWork) {
        return cost.of(positions) < WORTH_TIMING_NANOS
                && (steady || (jobHasOtherWork && positions <= LONGEST_UNWATCHED && cost.isKnown()));
    }

    public boolean canShare(long positions) {
        return positions > 1 && threads > 1;
    }

    /** Whether only a {@link Contest} can tell if sharing pays. */
    public boolean isCloseCall(long positions) {
        double nanos = cost.of(positions);
        return nanos >= WORTH_TIMING_NANOS && nanos < WORTH_WAKING_NANOS && needsNoPace() && !mayInitialiseClasses;
    }

    /** Whether a call that is not close is shared from its start. If not, it starts on the caller. */
    public boolean sharesAtOnce(long positions) {
        return mayBeSlow() || (expectedNanos(positions) >= worthSharing() && !stopsEarly);
    }

    /** A pace for the caller on its own, or null if it needs none. */
    public @Nullable Pace paceOfCaller(Clock clock, long positions, boolean mayShare) {
        return needsNoPace() ? null : new Pace(clock, firstStride(positions), mayShare ? worthSharing() : Pace.NEVER);
    }

    /** A pace for a thread in a job, or null if it needs none. A scan must not keep the next block waiting. */
    public @Nullable Pace paceInJob(Clock clock, long positions) {
        return steady ? null : new Pace(clock, scans ? BLOCK : firstStride(positions), Pace.NEVER);
    }

    /** Whether a call with no pace is timed as a whole. Even a steady cost changes when the data leaves the cache. */
    public boolean isWorthTiming(long positions) {
        return positions >= LONGEST_RANGE || cost.of(positions) >= WORTH_TIMING_NANOS;
    }

    /** Whether the work inside one block is worth sharing. */
    public boolean hasSlowBlocks() {
        return hasParallelWork && (mayBeSlow() || expectedNanos(BLOCK) > 3.0 * worthSharing());
    }

    /** Whether whole blocks would leave threads idle, or a cancellation waiting. */
    public boolean sharesWithinBlocks(long positions) {
        boolean fewBlocks = positions < 2L * BLOCK * threads;
        return hasSlowBlocks() && (fewBlocks || expectedNanos(BLOCK) > SLOWEST_WHOLE_BLOCK_NANOS);
    }

    /** The fewest positions that a thread claims at a time. */
    public long grain(long positions) {
        long fair = Math.max(1, positions / (16L * threads));
        long worthAClaim = (long) ((stopsEarly ? WORTH_SHARING_NANOS : WORTH_A_CLAIM_NANOS) / expectedNanos(1));
        // A cold kernel is slow, but must see long ranges: C2 unrolls a loop only as far as it has seen it run.
        long grain = mayBeSlow() ? fair / 64 : Math.clamp(worthAClaim, fair / 16, steady ? 4 * fair : fair);
        long least = proven ? Math.min(fair, SHORTEST_LIFTED_RANGE) : 1;
        return Long.highestOneBit(Math.clamp(grain, least, LONGEST_RANGE));
    }

    /** Whether a wait for a scan's carry was so long that the threads cannot each have had a core. */
    public boolean isStall(long nanos) {
        return (double) nanos > Math.max(SHORTEST_STALL_NANOS, expectedNanos(8 * BLOCK));
    }

    private int firstStride(long positions) {
        return steady ? BLOCK : proven && positions > 4 * SHORTEST_LIFTED_RANGE ? SHORTEST_LIFTED_RANGE : 1;
    }

    private boolean needsNoPace() {
        return steady && !stopsEarly;
    }

    private boolean mayBeSlow() {
        return !steady && !cost.isKnown();
    }

    private double expectedNanos(long positions) {
        return cost.isKnown() ? cost.of(positions) : ASSUMED_NANOS_PER_ELEMENT * (double) positions;
    }

    private long worthSharing() {
        return mayInitialiseClasses ? WORTH_A_STACK_WALK_NANOS : WORTH_SHARING_NANOS;
    }
}
