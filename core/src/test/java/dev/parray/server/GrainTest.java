package dev.parray.server;

import static dev.parray.Threads.onGangOf;
import static dev.parray.run.Observed.repeatUntil;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.Deferred;
import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.PIntArray;
import dev.parray.gang.Gang;
import java.util.function.Consumer;
import java.util.function.Function;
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
                () -> assertThat(Elements.meet(4, work -> terminal.accept(through(8, work))))
                        .hasSize(4));
    }

    @Test
    void aPlanThatWasCheapAndIsSlowNowGetsShared() {
        Consumer<IntConsumer> pipeline = work -> through(8, work).max();
        onGangOf(4, () -> {
            makeCheap(work -> through(8, work).deferred().max());
            pipeline.accept(_ -> Elements.work(5));
            assertThat(Elements.meet(4, pipeline)).hasSize(4);
        });
    }

    @Test
    void aLongPlanThatWasCheapAndIsSlowNowGetsShared() {
        onGangOf(4, () -> {
            makeCheap(work -> through(300, work).deferred().min());
            assertThat(Elements.meetAfter(10, 2, work -> through(300, work).min()))
                    .hasSizeGreaterThan(1);
        });
    }

    /** Explaining lifts the plan, as heat would, and so proves that work which does nothing has a steady cost. */
    private static void makeCheap(Function<IntConsumer, Deferred<?>> pipeline) {
        IntConsumer nothing = _ -> {};
        var _ = pipeline.apply(nothing).explain();
        repeatUntilItStaysOnTheCaller(() -> pipeline.apply(nothing).get());
    }

    /** A call is cheap only once the JIT has compiled it, and nobody knows when that is. */
    private static void repeatUntilItStaysOnTheCaller(Runnable call) {
        Gang gang = PContext.current().gang();
        repeatUntil(() -> {
            long before = gang.synchronisations();
            for (int i = 0; i < 1_000; i++) {
                call.run();
            }
            return gang.synchronisations() == before;
        });
    }

    @Test
    void smallCheapCallsStayOnTheCallerAndALargeOneMakesOneTrip() {
        LongUnaryOperator sum = n -> PArray.range(0, n).map(x -> x ^ 1).sum();
        onGangOf(4, () -> {
            repeatUntilItStaysOnTheCaller(() -> assertThat(sum.applyAsLong(10)).isEqualTo(45));
            Gang gang = PContext.current().gang();
            long afterSmall = gang.synchronisations();
            // Worth sharing even at the lowest cost that an element is ever taken to have.
            assertThat(sum.applyAsLong(10_000_000)).isEqualTo(49_999_995_000_000L);
            assertThat(gang.synchronisations() - afterSmall).isEqualTo(2);
        });
    }

    @Test
    void oneHugeRowIsSharedAmongThreads() {
        Consumer<IntConsumer> pipeline = work -> assertThat(PArray.of(1L, 1_000_000L)
                        .mapToLongRows(n -> PArray.range(0, n).map(x -> {
                            if (x % 10_000 == 9_999) {
                                work.accept((int) (x / 10_000));
                            }
                            return x;
                        }))
                        .mapToLong(row -> row.sum())
                        .toArray())
                .containsExactly(0, 499_999_500_000L);
        onGangOf(2, () -> assertThat(Elements.meetAfter(10, 2, pipeline)).hasSize(2));
    }
}
