package dev.parray.benchmarks.harness;

/** What a row may say of its subject, besides the time of a call. */
enum Measure {
    /** See {@link ExtraMemory}. */
    EXTRA_BYTES,
    /** See {@link WarmUp#fullSpeedAfter}. */
    FULL_SPEED_AFTER_NANOS,
    /** See {@link WarmUp#finalNanosPerCall}. */
    FINAL_NANOS
}
