package dev.parray.fusion.exec;

import static dev.parray.fusion.expr.Reductions.BLOCK;
import static dev.parray.fusion.expr.Reductions.LONGEST_RANGE;

import dev.parray.fusion.pass.Pass;

/**
 * Times elements whose cost is not known in advance. It starts with short ranges and lengthens them while they stay
 * quick, so a few looks at the clock find slow elements early, and a cancellation is seen about every millisecond.
 */
final class Pace {
    static final long NEVER = Long.MAX_VALUE;

    private static final long RANGE_NANOS = 1_000_000;
    private static final int GROWTH = 16;
    /** The cost of calling a kernel and reading the clock, which is not the elements'. */
    private static final long OVERHEAD_NANOS = 100;
    /** Anything shorter is too noisy to raise an estimate. */
    private static final long SHORTEST_TRUSTED = 1_000;

    private static final long SHORTEST_SHARED_RANGE = 600;
    private static final float CHEAPEST = 0.01f;

    private long worthSharing;
    private int stride;
    private long last = System.nanoTime();
    private long nanos;
    private long elements;
    private long ranges;

    /** {@code worthSharing} is the work, in nanoseconds, at which {@link #isTimeToShare} says yes. */
    Pace(int firstStride, long worthSharing) {
        this.stride = firstStride;
        this.worthSharing = worthSharing;
    }

    /** Notes what an element of a pass costs. It is written only when it moves, since many threads read it. */
    static void record(Pass pass, long nanos, long elements) {
        float known = pass.nanosPerElement();
        float measured = Math.max(CHEAPEST, (float) (nanos - OVERHEAD_NANOS) / (float) elements);
        if (known == 0 || measured < known * 0.8f || (measured > known * 1.25f && nanos >= SHORTEST_TRUSTED)) {
            pass.setNanosPerElement(measured);
        }
    }

    /**
     * The same for ranges that ran in a job. Very short ones are mostly the cost of sharing, which would then keep a
     * small pass shared for ever, so they only lower the estimate, until the caller tries on its own.
     */
    static void recordShared(Pass pass, long nanos, long elements, long ranges) {
        float known = pass.nanosPerElement();
        if (known == 0 || nanos / ranges >= SHORTEST_SHARED_RANGE) {
            record(pass, nanos, elements);
        } else {
            pass.setNanosPerElement(Math.max(CHEAPEST, Math.min(0.9f * known, (float) nanos / (float) elements)));
        }
    }

    /** The offset at which the range that starts at {@code from} ends. */
    int stop(int from) {
        return (from + stride) & -stride;
    }

    /** Goes on after a pause, and no longer asks for sharing. */
    void resume() {
        last = System.nanoTime();
        worthSharing = NEVER;
    }

    /** Counts a range that has just run, and says whether the {@code remaining} elements are worth sharing. */
    boolean isTimeToShare(int ran, long remaining) {
        if (remaining == 0 && elements >= GROWTH && nanos < SHORTEST_TRUSTED) {
            return false;
        }
        long now = System.nanoTime();
        long took = now - last;
        last = now;
        nanos += took;
        elements += ran;
        ranges++;
        long fitting = took <= RANGE_NANOS / GROWTH ? (long) stride * GROWTH : RANGE_NANOS * ran / took;
        // Past a block, a range must not put off the choice to share.
        long quick = Math.min(worthSharing / 2, RANGE_NANOS / GROWTH) * ran / Math.max(took, 1);
        stride = Integer.highestOneBit(Math.clamp(fitting, 1, Math.clamp(quick, BLOCK, LONGEST_RANGE)));
        return nanos >= worthSharing / 2 && remaining > 1 && (double) nanos / elements * remaining >= worthSharing;
    }

    void recordSharedIn(Pass pass) {
        if (elements > 0) {
            recordShared(pass, nanos, elements, ranges);
        }
    }

    void recordIn(Pass pass) {
        if (elements > 0) {
            record(pass, nanos, elements);
        }
    }
}
