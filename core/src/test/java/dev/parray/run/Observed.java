package dev.parray.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.parray.Deferred;
import dev.parray.PContext;
import dev.parray.Simd;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Ways to see what an evaluation did, other than by its result. */
public final class Observed {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private Observed() {}

    /** The bytes that a repeated call allocates, on one thread and with the scalar kernels. */
    public static long bytesAllocated(Supplier<?> call) {
        return bytesAllocated(Simd.OFF, call);
    }

    static long bytesAllocated(Simd simd, Supplier<?> call) {
        return PContext.sequential().withSimd(simd).call(() -> {
            var _ = call.get();
            long before = THREADS.getCurrentThreadAllocatedBytes();
            var _ = call.get();
            return THREADS.getCurrentThreadAllocatedBytes() - before;
        });
    }

    /** Waits for something that needs a hot pipeline. The limit only turns a hang into a failure. */
    public static void repeatUntil(BooleanSupplier attempt) {
        Instant limit = Instant.now().plus(Duration.ofMinutes(1));
        while (!attempt.getAsBoolean()) {
            assertThat(Instant.now()).isBefore(limit);
        }
    }

    /** Repeats a reduction until its pass is hot and has settled on a kernel, whichever that is. */
    public static void heat(Supplier<Deferred<?>> reduction) {
        repeatUntil(() -> {
            var _ = reduction.get().get();
            return !reduction.get().explain().toString().contains("once hot");
        });
    }

    static <T> T eagerly(Supplier<T> call) {
        return PContext.current().withSimd(Simd.EAGER).call(call::get);
    }

    /** The identity, with an effect that counts its calls. */
    static long counted(LongAdder calls, long value) {
        calls.increment();
        return value;
    }
}
