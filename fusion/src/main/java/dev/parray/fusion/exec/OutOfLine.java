package dev.parray.fusion.exec;

import dev.parray.fusion.expr.Total;
import dev.parray.gang.work.Failures;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * Calls the runner in a way that the JIT cannot inline. Otherwise C2 compiles all of it into each of its callers, and
 * again whenever a pass changes its tier, while the kernels wait in the queue.
 */
final class OutOfLine {
    @SuppressWarnings("FieldCanBeFinal") // The JIT inlines through a final handle.
    private static MethodHandle runWhole = find();

    private OutOfLine() {}

    static Total runWhole(PassRun run) {
        try {
            return (Total) runWhole.invokeExact(run);
        } catch (Throwable failure) {
            throw Failures.rethrow(failure);
        }
    }

    private static MethodHandle find() {
        try {
            return MethodHandles.lookup().findVirtual(PassRun.class, "runWhole", MethodType.methodType(Total.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
