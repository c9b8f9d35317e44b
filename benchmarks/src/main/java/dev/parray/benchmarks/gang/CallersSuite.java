package dev.parray.benchmarks.gang;

import dev.parray.benchmarks.harness.Case;
import dev.parray.benchmarks.harness.Suite;
import dev.parray.benchmarks.harness.Trial;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** Sixteen threads that call at once, on the shared gang and each by itself. The time is for all their calls. */
public final class CallersSuite implements Suite {
    private static final int CALLERS = 16;

    /** The callers leave the JIT's threads only a small share of the cores. */
    private static final int WARM_UP_MILLIS = 12_000;

    private static final Executor THREADS =
            Executors.newFixedThreadPool(CALLERS, Thread.ofPlatform().daemon().factory());

    /** Each batch lasts many time slices, so that all the callers are under way together. */
    @Override
    public List<Case> cases() {
        return List.of(
                Case.of("16 callers, 16,000 sums of even squares", n -> trial(Sums.lifted(n), 16_000)),
                Case.of("16 callers, 1,600 sums of an opaque function", n -> trial(Sums.opaque(n), 1_600)));
    }

    private static Trial trial(LongSupplier sum, int calls) {
        LongSupplier batch = () -> together(sum, calls);
        return new Trial()
                .add(Sums.GANG.warmingUp(WARM_UP_MILLIS), batch)
                .add(Sums.ONE_THREAD.warmingUp(WARM_UP_MILLIS), batch);
    }

    private static long together(LongSupplier sum, int calls) {
        AtomicInteger left = new AtomicInteger(calls);
        List<CompletableFuture<Long>> callers = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> {
                            long total = 0;
                            while (left.decrementAndGet() >= 0) {
                                total += sum.getAsLong();
                            }
                            return total;
                        },
                        THREADS))
                .limit(CALLERS)
                .toList();
        return callers.stream().mapToLong(CompletableFuture::join).sum();
    }
}
