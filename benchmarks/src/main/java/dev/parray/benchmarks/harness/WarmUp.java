package dev.parray.benchmarks.harness;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How the speed of some code changes from its first call on, in slices of time. */
public record WarmUp(List<Slice> slices) {
    private static final long SLICE_NANOS = 50_000_000;
    private static final double NEAR = 1.2;

    @SuppressWarnings("UnusedVariable") // Keeps the JIT from dropping the calls.
    private static volatile @Nullable Object sink;

    /** Whole calls, up to {@code end} nanoseconds after the first one began. */
    public record Slice(long end, double nanosPerCall) {}

    /** Calls the code again and again for so long. */
    public static WarmUp watch(Supplier<?> code, int millis) {
        List<Slice> slices = new ArrayList<>();
        long start = System.nanoTime();
        long now = 0;
        do {
            long from = now;
            int calls = 0;
            while (now - from < SLICE_NANOS) {
                sink = code.get();
                calls++;
                now = System.nanoTime() - start;
            }
            slices.add(new Slice(now, (double) (now - from) / calls));
        } while (now < millis * 1_000_000L);
        return new WarmUp(slices);
    }

    /** The median over the last quarter of the slices. */
    double finalNanosPerCall() {
        List<Slice> last = slices.subList(slices.size() * 3 / 4, slices.size());
        return Timing.of(last.stream().map(Slice::nanosPerCall).toList()).nanos();
    }

    /**
     * The end of the first slice that, like the one after it, is near the final speed. Later slow slices do not
     * count, since other users of a machine cause those at any time.
     */
    long fullSpeedAfter() {
        double limit = NEAR * finalNanosPerCall();
        int index = 0;
        while (index + 1 < slices.size()
                && (slices.get(index).nanosPerCall() > limit
                        || slices.get(index + 1).nanosPerCall() > limit)) {
            index++;
        }
        return slices.get(index).end();
    }

    /** The line that a program given to {@link Trial#watchingWarmUp} prints. */
    public String report() {
        return fullSpeedAfter() + " " + finalNanosPerCall();
    }
}
