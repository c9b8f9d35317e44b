package dev.parray;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TerminalOperationsTest {
    private final LongAdder calls = new LongAdder();

    private PLongArray counted(long length) {
        return PArray.range(0, length).map(x -> {
            calls.increment();
            return x;
        });
    }

    @Test
    void anEmptyArrayGivesTheDocumentedResults() {
        PFloatArray none = PArray.of(new float[0]);
        assertThat(List.of(none.min(), none.max(), none.findFirst(), none.average()))
                .allMatch(x -> x.isEmpty());
        assertThat(none.argMin()).isEmpty();
        assertThat(none.reduce(4, Float::sum)).isEqualTo(4);
        assertThat(List.of(none.anyMatch(_ -> true), none.allMatch(_ -> false), none.noneMatch(_ -> true)))
                .containsExactly(false, true, true);
        assertThat(none.summaryStatistics()).hasToString(new DoubleSummaryStatistics().toString());
        assertThat(PArray.of(List.<String>of()).max(Comparator.naturalOrder())).isEmpty();
    }

    @Test
    void statisticsAreTheJdksEvenWithInfinities() {
        double infinity = Double.POSITIVE_INFINITY;
        for (double[] values : new double[][] {{1, 2}, {1, Double.NaN}, {infinity, 1}, {infinity, 1, -infinity}}) {
            assertThat(PArray.of(values).summaryStatistics())
                    .hasToString(DoubleStream.of(values).summaryStatistics().toString());
        }
        assertThat(PArray.of(4, -9, 2).summaryStatistics())
                .hasToString(IntStream.of(4, -9, 2).summaryStatistics().toString());
        assertThatThrownBy(PArray.of(Long.MAX_VALUE, 1)::summaryStatistics).isInstanceOf(ArithmeticException.class);
    }

    @Test
    void deferredResultsShareOnePassAndKeepTheirValues() {
        PLongArray xs = counted(10_000);
        var sum = xs.deferred().sum();
        var statistics = xs.deferred().summaryStatistics();
        var last = xs.deferred().argMax();
        var small = xs.deferred().allMatch(x -> x < 10_000);
        var list = xs.deferred().<List<Long>>collect(ArrayList::new, List::add, List::addAll);
        assertThat(PArray.explainTogether(sum, last).passes()).isOne();
        assertThat(sum).hasToString("Deferred[not evaluated]");
        assertThat(calls.sum()).isZero();

        PArray.evaluate(sum, statistics, sum, last, small, list);
        PArray.evaluate(sum);
        assertThat(sum.get()).isEqualTo(49_995_000);
        assertThat(statistics.get().getMax()).isEqualTo(9_999);
        assertThat(last.get()).hasValue(9_999);
        assertThat(small.get()).isTrue();
        assertThat(list.get()).isEqualTo(LongStream.range(0, 10_000).boxed().toList());
        assertThat(calls.sum()).isEqualTo(10_000);
    }

    @Test
    void aDeferredResultIsEvaluatedAgainAfterAFailure() {
        int[] divisor = {0};
        Deferred<Long> sum = PArray.of(divisor).map(x -> 6 / x).deferred().sum();
        assertThatThrownBy(sum::get).isInstanceOf(ArithmeticException.class);
        divisor[0] = 2;
        assertThat(sum.get()).isEqualTo(3);
    }

    @Test
    void objectsAreComparedInOrder() {
        PObjectArray<String> words = PArray.indices(50_000).mapToObj(i -> Integer.toString(i + 7));
        Comparator<String> byLength = Comparator.comparingInt(String::length);
        assertThat(words.min(byLength)).hasValue("7");
        assertThat(words.max(byLength)).hasValue("10000");
        assertThat(words.filter(word -> word.endsWith("0")).argMax(byLength)).hasValue(999);
        assertThat(words.slice(0, 3).scan(">", String::concat).toArray(String[]::new))
                .containsExactly(">7", ">78", ">789");
        assertThat(words.slice(2, 4)
                        .flatMap(word -> PArray.of(List.of(word.split(""))))
                        .toList())
                .containsExactly("9", "1", "0");
    }

    @Test
    void aStreamEvaluatesOnlyAsFarAsItIsRead() {
        assertThat(counted(Long.MAX_VALUE).stream().limit(3)).containsExactly(0L, 1L, 2L);
        assertThat(calls.sum()).isLessThan(1_000_000);
    }

    @Test
    void aStreamCallsNoFunctionTwice() {
        int length = 200_000;
        PLongArray xs = counted(length);
        List<PLongArray> arrays = List.of(
                xs.reverse(),
                xs.zipWith(xs.reverse(), Long::sum),
                xs.gather(PArray.indices(length).map(i -> i % 10)),
                PArray.range(0, length).map(i -> xs.get(i % 10)));
        for (PLongArray array : arrays) {
            calls.reset();
            long[] streamed = array.stream().toArray();
            assertThat(calls.sum()).isLessThanOrEqualTo(length);
            assertThat(streamed).isEqualTo(array.toArray());
        }
    }

    @Test
    void describingAnArrayEvaluatesNothing() {
        assertThat(counted(5)).hasToString("PLongArray[length 5]");
        assertThat(counted(5).filter(x -> x > 1).chunked(2)).hasToString("PNested[length unknown]");
        assertThat(calls.sum()).isZero();
    }
}
