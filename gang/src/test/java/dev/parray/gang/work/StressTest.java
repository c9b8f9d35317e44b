package dev.parray.gang.work;

import static dev.parray.gang.Jobs.each;
import static dev.parray.gang.Jobs.meet;
import static dev.parray.gang.Jobs.on;
import static dev.parray.gang.Jobs.onGangOf;
import static dev.parray.gang.Jobs.tasks;
import static dev.parray.gang.Jobs.workersOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.gang.Gang;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StressTest {
    @ParameterizedTest
    @CsvSource({"2, 1, 4000, false", "2, 8, 400, false", "7, 8, 400, false", "4, 2000, 2, true", "4, 300, 4, false"})
    void randomNestedJobsGiveTheirSequentialOutcome(int threads, int callers, int rounds, boolean virtual)
            throws Exception {
        ThreadFactory factory =
                virtual ? Thread.ofVirtual().factory() : Thread.ofPlatform().factory();
        try (Gang gang = Gang.of(threads);
                ExecutorService pool = Executors.newThreadPerTaskExecutor(factory)) {
            List<Future<?>> results = new ArrayList<>();
            for (int caller = 0; caller < callers; caller++) {
                SplittableRandom random = new SplittableRandom(caller);
                results.add(pool.submit(() -> on(gang, () -> {
                    for (int round = 0; round < rounds; round++) {
                        check(Tree.random(random, 3));
                    }
                })));
            }
            for (Future<?> result : results) {
                result.get();
            }
            assertThat(workersOf(gang)).hasSizeLessThan(threads);
            on(gang, () -> meet(threads));
        }
    }

    /** Each round needs the worker, and comes at another moment of its way from spinning to parked. */
    @Test
    void noWakeUpIsLost() {
        SplittableRandom random = new SplittableRandom(1);
        onGangOf(2, () -> {
            for (int round = 0; round < 500; round++) {
                long until = System.nanoTime() + random.nextInt(400_000);
                while (System.nanoTime() < until) {
                    Thread.onSpinWait();
                }
                meet(2);
            }
        });
    }

    private static void check(Tree tree) {
        AtomicInteger running = new AtomicInteger();
        Object outcome;
        try {
            outcome = tree.run(running);
        } catch (Planted failure) {
            outcome = failure;
        }
        assertThat(running).hasValue(0);
        Planted expected = tree.firstFailure();
        assertThat(outcome).isEqualTo(expected != null ? expected : (Object) tree.size());
    }

    private static final class Planted extends RuntimeException {
        private static final long serialVersionUID = 1;

        Planted() {
            super("planted", null, false, false);
        }
    }

    private record Tree(List<Tree> children, Planted failure, boolean asTasks, boolean pauses) {
        static Tree random(SplittableRandom random, int depth) {
            List<Tree> children = new ArrayList<>();
            for (int child = depth == 0 ? 0 : random.nextInt(6); child > 0; child--) {
                children.add(random(random, depth - 1));
            }
            return new Tree(
                    children,
                    random.nextInt(60) == 0 ? new Planted() : null,
                    random.nextBoolean(),
                    random.nextInt(100) == 0);
        }

        long size() {
            return 1 + children.stream().mapToLong(Tree::size).sum();
        }

        Planted firstFailure() {
            return children.stream()
                    .map(Tree::firstFailure)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(failure);
        }

        long run(AtomicInteger running) {
            running.incrementAndGet();
            try {
                if (pauses) {
                    LockSupport.parkNanos(1);
                }
                long[] sizes = new long[children.size()];
                Runnable[] parts = new Runnable[sizes.length];
                Arrays.setAll(parts, child ->
                        (Runnable) () -> sizes[child] += children.get(child).run(running));
                if (asTasks) {
                    tasks(parts);
                } else {
                    each(parts.length, 1, child -> parts[(int) child].run()).share();
                }
                if (failure != null) {
                    throw failure;
                }
                return 1 + Arrays.stream(sizes).sum();
            } finally {
                running.decrementAndGet();
            }
        }
    }
}
