package dev.parray.server;

import static dev.parray.Threads.onGangOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.PIntArray;
import dev.parray.gang.Gang;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Work is shared by how long it takes, not by how many elements it has. */
@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class GrainTest {
    private static PIntArray through(int length, IntConsumer work) {
        return PArray.indices(length).map(i -> {
            work.accept(i);
            return i;
        });
    }

    static Stream<Named<Consumer<PIntArray>>> terminals() {
        return Stream.of(
                Named.of("sum", PIntArray::sum),
                Named.of("floating sum", xs -> xs.mapToDouble(x -> x).sum()),
                Named.of("reduce", xs -> xs.reduce(0, Integer::sum)),
                Named.of("toArray", PIntArray::toArray),
                Named.of("filter", xs -> xs.filter(x -> x > 2).toArray()),
                Named.of("scan", xs -> xs.scan(0, Integer::sum).toArray()),
                Named.of("anyMatch", xs -> xs.anyMatch(x -> x < 0)),
                Named.of("forEach", xs -> xs.forEach(_ -> {})));
    }

    @ParameterizedTest
    @MethodSource("terminals")
    void eightSlowElementsUseEveryThreadFromTheFirstCall(Consumer<PIntArray> terminal) {
        onGangOf(
                4,
                () -> assertThat(Elements.threadsUsedBy(100, work -> terminal.accept(through(8, work))))
                        .isEqualTo(4));
    }

    @Test
    void aPlanThatWasCheapAndIsSlowNowGetsShared() {
        Consumer<IntConsumer> pipeline = work -> through(8, work).max();
        onGangOf(4, () -> {
            for (int call = 0; call < 50_000; call++) {
                pipeline.accept(_ -> {});
            }
            Elements.threadsUsedBy(50, pipeline);
            assertThat(Elements.threadsUsedBy(100, pipeline)).isEqualTo(4);
        });
    }

    @Test
    void aLongPlanThatWasCheapAndIsSlowNowGetsShared() {
        Consumer<IntConsumer> pipeline = work -> through(300, work).min();
        onGangOf(4, () -> {
            for (int call = 0; call < 50_000; call++) {
                pipeline.accept(_ -> {});
            }
            assertThat(Elements.threadsUsedBy(2, pipeline)).isGreaterThan(1);
        });
    }

    @Test
    void smallCheapCallsStayOnTheCallerAndALargeOneMakesOneTrip() {
        try (Gang gang = Gang.of(4)) {
            LongUnaryOperator squares = n -> PContext.current()
                    .withGang(gang)
                    .call(() -> PArray.range(0, n).map(x -> x * x).sum());
            for (int call = 0; call < 20_000; call++) {
                assertThat(squares.applyAsLong(10)).isEqualTo(285);
            }
            long afterSmall = gang.synchronisations();
            assertThat(afterSmall).isLessThan(2_000);
            assertThat(squares.applyAsLong(1_000_000)).isEqualTo(333_332_833_333_500_000L);
            assertThat(gang.synchronisations() - afterSmall).isEqualTo(2);
        }
    }

    @Test
    void oneHugeRowIsSharedAmongThreads() {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        onGangOf(
                2,
                () -> assertThat(PArray.of(1L, 1_000_000L)
                                .mapToLongRows(n -> PArray.range(0, n).map(x -> {
                                    if (n > 1 && x % 10_000 == 9_999) {
                                        threads.add(Thread.currentThread());
                                        Elements.work(1);
                                    }
                                    return x;
                                }))
                                .mapToLong(row -> row.sum())
                                .toArray())
                        .containsExactly(0, 499_999_500_000L));
        assertThat(threads).hasSize(2);
    }
}
