package dev.parray.fusion.policy;

/** What an element of one pass has cost lately. It is only a hint, so threads read and write it with no lock. */
public final class Cost {
    /** The cost of calling a kernel and reading the clock, which is not the elements'. */
    private static final long OVERHEAD_NANOS = 100;
    /** A shorter time is too noisy to raise the estimate. */
    static final long SHORTEST_TRUSTED_NANOS = 1_000;

    private static final long SHORTEST_SHARED_RANGE_NANOS = 600;
    private static final float CHEAPEST = 0.01f;

    /** Zero until it is measured. */
    private float nanosPerElement;

    boolean isKnown() {
        return nanosPerElement != 0;
    }

    /** The nanoseconds that so many elements should take, or zero if that is not known. */
    double of(long elements) {
        return nanosPerElement * (double) elements;
    }

    /** Notes a time. A small change is ignored, since a write slows all the threads that read the estimate. */
    public void record(long nanos, long elements) {
        float known = nanosPerElement;
        float measured = Math.max(CHEAPEST, (float) (nanos - OVERHEAD_NANOS) / (float) elements);
        if (known == 0 || measured < known * 0.8f || (measured > known * 1.25f && nanos >= SHORTEST_TRUSTED_NANOS)) {
            nanosPerElement = measured;
        }
    }

    /**
     * Notes the time of ranges in a job. That of very short ones is mostly the cost of sharing, and would keep a small
     * pass shared for ever. So they always lower the estimate, until the caller tries on its own.
     */
    public void recordShared(long nanos, long elements, long ranges) {
        float known = nanosPerElement;
        if (known == 0 || nanos / ranges >= SHORTEST_SHARED_RANGE_NANOS) {
            record(nanos, elements);
        } else {
            nanosPerElement = Math.max(CHEAPEST, Math.min(0.9f * known, (float) nanos / (float) elements));
        }
    }
}
