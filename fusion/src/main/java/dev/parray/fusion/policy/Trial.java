package dev.parray.fusion.policy;

import dev.parray.fusion.policy.Tiering.Phase;

/**
 * Keeps the score while lifted kernels warm up on slices of real work, each timed against a plain slice beside it. Vector
 * API code is far slower than a scalar loop until C2 has compiled it, and some stays so. One thread at a time uses a trial.
 */
public final class Trial {
    /** Slices are kept about this short, because the JIT counts calls before it compiles. */
    private static final long SLICE_NANOS = 12_000;
    /** After this many slices C2 has been asked to compile, and more warming does no good. */
    static final int WARM_SLICES = 2_000;

    private static final int EMPTY_CALLS_PER_SLICE = 11;
    /** The plain kernels get this many times the lifted ones' time: first while those warm, and then afterwards. */
    private static final int WARMING_RATIO = 2;

    private static final int WAITING_RATIO = 16;
    /** What a range that is too short to time is taken to cost, beside its elements. */
    private static final int UNTIMED_RANGE_NANOS = 50;

    static final int LEAD_TO_WIN = 12;
    static final int WARM_SLICES_TO_LOSE = 200;
    /** How long a compilation may stay in the JIT's queue. */
    static final long PATIENCE_NANOS = 5_000_000_000L;

    private static final int FIRST_CHECK_LENGTH = 512;
    static final int FIRST_CHECKED_SLICES = 16;
    private static final int SLICES_PER_LATE_CHECK = 64;

    private final int width;
    private final Clock clock;
    private int sliceLength;
    private int slices;
    private int lead;
    private int longestRange;
    private long plainNanos;
    private long liftedNanos;
    private long warmSince;

    Trial(int width, Clock clock) {
        this.width = width;
        this.clock = clock;
        this.sliceLength = 4 * width;
    }

    int longestRange() {
        return longestRange;
    }

    /** Whether the lifted kernels have had their share of the time for now. */
    public boolean isOverBudget() {
        return liftedNanos * (isWarm() ? WAITING_RATIO : WARMING_RATIO) > plainNanos;
    }

    /** Whether the next lifted slice is compared with the real functions, so that its time says nothing. */
    public boolean checksNextSlice() {
        return slices < FIRST_CHECKED_SLICES || slices % SLICES_PER_LATE_CHECK == 0;
    }

    /** The length of each of the next two slices, in whole vectors, where both must fit in {@code room} positions. */
    public int nextSliceLength(int room) {
        int wanted = slices == 0 ? FIRST_CHECK_LENGTH : checksNextSlice() ? 4 * width : sliceLength;
        return Math.min(wanted, room / 2) & -width;
    }

    /** How often to call the lifted kernels on an empty range after a slice, so that the JIT compiles them sooner. */
    public int emptyCalls() {
        return isWarm() ? 0 : EMPTY_CALLS_PER_SLICE;
    }

    public void chargeLifted(long nanos) {
        liftedNanos += nanos;
    }

    public void chargePlain(long nanos) {
        plainNanos += nanos;
    }

    public void chargeUntimedPlain(int length, Cost cost) {
        plainNanos += UNTIMED_RANGE_NANOS + (long) cost.of(length);
    }

    /**
     * Counts a pair of slices from a range, and returns the verdict, which is {@code ON_TRIAL} while there is none.
     *
     * @param cutShort the pass found what it was looking for, so the two may not have done the same work
     */
    public Phase score(int rangeLength, int length, long liftedTook, long plainTook, boolean cutShort) {
        boolean comparable = !checksNextSlice() && !cutShort;
        // The first slice also loads classes, which says nothing about the next.
        liftedNanos += slices == 0 ? 0 : liftedTook;
        if (++slices == WARM_SLICES) {
            warmSince = clock.now();
            liftedNanos = 0;
            plainNanos = 0;
        }
        if (!comparable) {
            return Phase.ON_TRIAL;
        }
        longestRange = Math.max(longestRange, rangeLength);
        sliceLength =
                Math.clamp(length * SLICE_NANOS / Math.max(liftedTook, 1), 2 * width, 2 * Math.max(length, width));
        lead = liftedTook <= plainTook ? lead + 1 : Math.max(0, lead - 1);
        if (lead >= LEAD_TO_WIN) {
            return Phase.SWITCHED;
        }
        boolean lost = slices > WARM_SLICES + WARM_SLICES_TO_LOSE && clock.now() - warmSince > PATIENCE_NANOS;
        return lost ? Phase.SLOWER : Phase.ON_TRIAL;
    }

    private boolean isWarm() {
        return slices >= WARM_SLICES;
    }
}
