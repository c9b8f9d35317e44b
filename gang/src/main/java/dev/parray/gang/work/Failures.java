package dev.parray.gang.work;

import java.util.Arrays;

/** Carries a failure from the thread where it happened to the thread that waits for the result. */
public final class Failures {
    private Failures() {}

    /** Throws {@code failure} itself, even a checked one. The result type lets a caller write {@code throw}. */
    @SuppressWarnings("unchecked") // The cast is erased, which is the point.
    public static <T extends Throwable> RuntimeException rethrow(Throwable failure) throws T {
        throw (T) failure;
    }

    /**
     * Makes the stack trace of a failure on a helper go on into the calling thread's, as if that had run the chunk. The
     * helper's own frames are dropped, so an object that is thrown again and again does not grow.
     */
    public static Throwable continueTrace(Throwable failure) {
        try {
            StackTraceElement[] theirs = failure.getStackTrace();
            int kept = 0;
            while (kept < theirs.length && !isHelp(theirs[kept])) {
                kept++;
            }
            if (kept < theirs.length) {
                StackTraceElement[] ours = new Throwable().getStackTrace();
                StackTraceElement[] joined = Arrays.copyOf(theirs, kept + ours.length - 1);
                System.arraycopy(ours, 1, joined, kept, ours.length - 1);
                failure.setStackTrace(joined);
            }
        } catch (VirtualMachineError noRoom) {
            // The failure matters more than its trace.
        }
        return failure;
    }

    /** Whether a frame is the one in which a thread began to help with another's job. */
    static boolean isHelp(StackTraceElement frame) {
        return frame.getMethodName().equals("help") && frame.getClassName().equals(Job.class.getName());
    }
}
