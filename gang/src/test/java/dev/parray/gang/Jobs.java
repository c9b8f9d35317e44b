package dev.parray.gang;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.gang.bridge.Gangs;
import dev.parray.gang.work.Job;
import dev.parray.gang.work.Scope;
import dev.parray.gang.work.Tasks;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import java.util.function.LongUnaryOperator;

/** Jobs made from lambdas, and ways to wait, for the tests of this module. */
public final class Jobs {
    private static final long PATIENCE_SECONDS = 30;

    private Jobs() {}

    public static void on(Gang gang, Runnable body) {
        Scope.call(Gangs.crewOf(gang), null, () -> {
            body.run();
            return null;
        });
    }

    public static void onGangOf(int threads, Runnable body) {
        try (Gang gang = Gang.of(threads)) {
            on(gang, body);
        }
    }

    public static Job each(long units, long grain, LongConsumer action) {
        return new Job(Scope.current(), units, grain) {
            @Override
            protected void run(int seat, long from, long to) {
                for (long unit = from; unit < to && isNeeded(unit); unit++) {
                    action.accept(unit);
                }
            }
        };
    }

    public static long sum(long units, LongUnaryOperator term) {
        LongAdder sum = new LongAdder();
        each(units, 1, unit -> sum.add(term.applyAsLong(unit))).share();
        return sum.sum();
    }

    public static void tasks(Runnable... parts) {
        new Tasks(Scope.current(), parts.length, 1) {
            @Override
            protected void run(int task) {
                parts[task].run();
            }
        }.shareIfWanted();
    }

    /** Returns only if {@code threads} threads are in one job at the same time. */
    public static void meet(int threads) {
        CountDownLatch arrived = new CountDownLatch(threads);
        each(threads, 1, _ -> arriveAndAwait(arrived)).share();
    }

    public static void arriveAndAwait(CountDownLatch latch) {
        latch.countDown();
        await(() -> latch.getCount() == 0);
    }

    /** Waits without clearing the interrupt flag. The limit only turns a hang into a failure. */
    public static void await(BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            assertThat(System.nanoTime() - start).isLessThan(TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS));
            LockSupport.parkNanos(100_000);
        }
    }

    public static List<Thread> workersOf(Gang gang) {
        String prefix = gang.toString().substring(0, gang.toString().indexOf(' ')) + "-worker-";
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith(prefix))
                .toList();
    }
}
