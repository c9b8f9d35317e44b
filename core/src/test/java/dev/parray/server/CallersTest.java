package dev.parray.server;

import static dev.parray.Threads.onGangOf;
import static dev.parray.run.Observed.heat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.PLongArray;
import dev.parray.Simd;
import dev.parray.gang.Gang;
import dev.parray.task.Par;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whoever calls, and from wherever, gets the right answer and no deadlock. */
@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CallersTest {
    private static final long MILLION = 1_000_000;
    private static final LongUnaryOperator PLUS_ONE = x -> x + 1;

    @ParameterizedTest
    @CsvSource({
        "8, false, 1, OFF",
        "8, false, 2, EAGER",
        "8, false, 7, OFF",
        "1000, false, 3, AUTO",
        "3000, true, 3, AUTO"
    })
    void manyCallersShareOnePipelineAndAddNoThread(int callers, boolean virtual, int threads, Simd simd)
            throws Exception {
        Set<Thread> used = ConcurrentHashMap.newKeySet();
        long length = callers > 8 ? 100_000 : MILLION;
        PLongArray shared = PArray.range(0, length).map(x -> x ^ 1);
        CountDownLatch start = new CountDownLatch(callers);
        ThreadFactory factory = (virtual ? Thread.ofVirtual() : Thread.ofPlatform())
                .name("caller")
                .factory();
        try (Gang gang = Gang.of(threads);
                ExecutorService pool = Executors.newThreadPerTaskExecutor(factory)) {
            PContext context = PContext.current().withGang(gang).withSimd(simd);
            Callable<Long> call = () -> {
                start.countDown();
                start.await();
                context.run(() -> PArray.indices(64).forEach(_ -> used.add(Thread.currentThread())));
                return context.call(shared::sum);
            };
            for (Future<Long> sum : pool.invokeAll(Collections.nCopies(callers, call))) {
                assertThat(sum.get()).isEqualTo(length * (length - 1) / 2);
            }
        }
        assertThat(used.stream().map(Thread::getName).distinct()).hasSizeLessThanOrEqualTo(threads);
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "2, 1", "7, 1", "2, 2000", "7, 2000"})
    void pipelinesNestUnderALock(int threads, long scale) {
        Object lock = new Object();
        onGangOf(
                threads,
                () -> assertThat(PArray.range(0, 100)
                                .map(i -> {
                                    synchronized (lock) {
                                        return PArray.range(0, i * scale)
                                                .map(x -> x / scale)
                                                .sum();
                                    }
                                })
                                .sum())
                        .isEqualTo(161_700 * scale));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void tasksAndPipelinesNestBothWays(int threads) {
        onGangOf(threads, () -> assertThat(alternate(3)).isEqualTo(8 * 8 * 8 * 4_999_950_000L));
    }

    private static long alternate(int depth) {
        return depth == 0
                ? PArray.range(0, 100_000).map(x -> x ^ 1).sum()
                : PArray.range(0, 4)
                        .map(_ -> Par.both(() -> alternate(depth - 1), () -> alternate(depth - 1), Long::sum))
                        .sum();
    }

    @Test
    void aFirstCallWorksInAStaticInitialiser() {
        onGangOf(3, () -> assertThat(Cold.SUM).isEqualTo(500_000_500_000L));
    }

    private static final class Cold {
        static final long SUM = PArray.range(0, MILLION).map(x -> x + 1).sum();
    }

    @Test
    void aHotPlanWorksInAStaticInitialiserThatItsLambdaCallsBackInto() {
        onGangOf(3, () -> {
            heat(() -> mapped(PLUS_ONE).deferred().sum());
            assertThat(sumOf(PLUS_ONE)).isEqualTo(500_000_500_000L);
            assertThat(Hot.SUM).isEqualTo(500_001_500_000L);
            assertThat(PArray.range(0, 2).map(_ -> SetOffByALambda.SUM).sum()).isEqualTo(2 * 500_002_500_000L);
        });
    }

    private static long sumOf(LongUnaryOperator opaque) {
        return mapped(opaque).sum();
    }

    private static PLongArray mapped(LongUnaryOperator opaque) {
        return PArray.range(0, MILLION).map(x -> opaque.applyAsLong(x));
    }

    private static final class Hot {
        static final long SUM = sumOf(x -> x + 2);
    }

    private static final class SetOffByALambda {
        static final long SUM = sumOf(x -> x + 3);
    }

    @Test
    void aPlanThatGetsHotInsideAStaticInitialiserStaysThere() {
        onGangOf(3, () -> assertThat(Looping.SUM).isEqualTo(500_000_500_000L));
    }

    private static final class Looping {
        static final long SUM;

        static {
            PLongArray successors = PArray.range(0, MILLION).map(x -> x + 1);
            heat(() -> {
                assertThat(successors.sum()).isEqualTo(500_000_500_000L);
                return successors.deferred().sum();
            });
            SUM = successors.sum();
        }
    }

    @ParameterizedTest
    @EnumSource(Simd.class)
    void aConfinedArenaIsReadByItsOwnThread(Simd simd) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment ones =
                    arena.allocate(ValueLayout.JAVA_BYTE, 8 * MILLION).fill((byte) 1);
            onGangOf(
                    3,
                    () -> assertThat(PContext.current()
                                    .withSimd(simd)
                                    .call(() -> PArray.ofBytes(ones).sum()))
                            .isEqualTo(8 * MILLION));
        }
    }

    @Test
    void aSequentialContextKeepsThreadLocalsInReach() {
        ThreadLocal<Long> rate = ThreadLocal.withInitial(() -> 0L);
        rate.set(2L);
        assertThat(PContext.sequential()
                        .call(() ->
                                PArray.range(0, MILLION).map(_ -> rate.get()).sum()))
                .isEqualTo(2 * MILLION);
    }

    @Test
    void evenATinyPipelineRefusesAClosedGang() {
        Gang gang = Gang.of(2);
        assertThatIllegalStateException()
                .isThrownBy(() -> PContext.current().withGang(gang).run(() -> {
                    gang.close();
                    PArray.range(0, 3).map(x -> x * x).sum();
                }))
                .withMessageContaining("closed");
    }
}
