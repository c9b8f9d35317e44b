package dev.parray.fusion.policy;

/**
 * Times one thread's elements where their cost is not known in advance. It starts with short ranges and lengthens them
 * while they stay quick, so slow elements are found early, and a cancellation is seen about every millisecond.
 */
public final class Pace {
    static final long NEVER = Long.MAX_VALUE;

    private static final long RANGE_NANOS = 1_000_000;
    private static final int GROWTH = 16;

    private final Clock clock;
    private long worthSharing;
    private int stride;
    private long lastRead;
    private long nanos;
    private long elements;
    private long ranges;

    /** {@code worthSharing} is the work, in nanoseconds, at which {@link #isTimeToShare} says yes. */
    Pace(Clock clock, int firstStride, long worthSharing) {
        this.clock = clock;
        this.stride = firstStride;
        this.worthSharing = worthSharing;
        this.lastRead = clock.now();
    }

    /** The offset at which the range that starts at {@code from} ends. */
    public int stop(int from) {
        return (from + stride) & -stride;
    }

    /** Goes on after a pause, which is not counted, and no longer asks for sharing. */
    public void resume() {
        lastRead = clock.now();
        worthSharing = NEVER;
    }

    /** Counts a range that has just run, and says whether the {@code remaining} elements are worth sharing. */
    public boolean isTimeToShare(int ran, long remaining) {
        if (remaining == 0 && elements >= GROWTH && nanos < Cost.SHORTEST_TRUSTED_NANOS) {
            return false; // A quick pass is over, and can save a read of the clock.
        }
        long now = clock.now();
        long took = now - lastRead;
        lastRead = now;
        nanos += took;
        elements += ran;
        ranges++;
        long wanted = took <= RANGE_NANOS / GROWTH ? (long) stride * GROWTH : RANGE_NANOS * ran / took;
        // A range longer than a block must be quick enough not to delay the choice to share.
        long quick = Math.min(worthSharing / 2, RANGE_NANOS / GROWTH) * ran / Math.max(took, 1);
        long longest = Math.clamp(quick, Forecast.BLOCK, Forecast.LONGEST_RANGE);
        stride = (int) Long.highestOneBit(Math.clamp(wanted, 1, longest));
        return nanos >= worthSharing / 2 && remaining > 1 && (double) nanos / elements * remaining >= worthSharing;
    }

    public void recordIn(Cost cost) {
        if (elements > 0) {
            cost.record(nanos, elements);
        }
    }

    public void recordSharedIn(Cost cost) {
        if (elements > 0) {
            cost.recordShared(nanos, elements, ranges);
        }
    }
}
