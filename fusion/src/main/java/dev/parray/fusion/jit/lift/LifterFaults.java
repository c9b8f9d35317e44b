package dev.parray.fusion.jit.lift;

import org.jspecify.annotations.Nullable;

/**
 * What becomes of a fault in lifting, or in a lifted kernel. That tier only makes a pass faster, so the call goes on with
 * the real functions. This library's own tests set the system property {@code parray.strict}, and then get the fault:
 * otherwise a broken lifter would pass them all.
 */
public final class LifterFaults {
    private LifterFaults() {}

    /** The reason to show for a fault. */
    public static String explain(Throwable fault) {
        StackTraceElement[] trace = fault.getStackTrace();
        return fallBack("its lifted code failed: " + fault + (trace.length == 0 ? "" : " at " + trace[0]), fault);
    }

    /** The reason to show for lifted code that differs from the real functions. */
    public static String explainMismatch(@Nullable Throwable cause) {
        return fallBack(
                "its lifted code gives other results than the function: an agent has rewritten that, another thread is"
                        + " changing what it reads, or PArray has a bug",
                cause);
    }

    private static String fallBack(String reason, @Nullable Throwable cause) {
        if (Boolean.getBoolean("parray.strict")) {
            throw new AssertionError("A stage fell back to scalar code, as " + reason, cause);
        }
        return reason;
    }
}
