package dev.parray.gang.work;

/** Carries a failure from the thread where it happened to the thread that waits for the result. */
public final class Failures {
    private Failures() {}

    /** Throws {@code failure} itself, even a checked one. The result type lets a caller write {@code throw}. */
    @SuppressWarnings("unchecked") // The cast is erased, which is the point.
    public static <T extends Throwable> RuntimeException rethrow(Throwable failure) throws T {
        throw (T) failure;
    }
}
