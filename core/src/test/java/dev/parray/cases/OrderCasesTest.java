package dev.parray.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parray.Deferred;
import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.PDoubleArray;
import dev.parray.PLongArray;
import dev.parray.PNested;
import dev.parray.Simd;
import dev.parray.function.PDoubleBinaryOperator;
import dev.parray.function.PLongBinaryOperator;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** An operator that is not associative gives the plain loop's answer, and one that is stays parallel. */
class OrderCasesTest {
    private static final int[] LENGTHS = {0, 1, 3, 64, 65, 4096, 4097, 40_000};
    private static final long PRIME = 1_000_000_007;
    private static final double[] WEIGHTS = {0.25, 0.75};

    private static final List<PDoubleBinaryOperator> ON_DOUBLES = List.of(
            (s, v) -> 0.9 * s + 0.1 * v,
            (a, x) -> a + x * x,
            (a, b) -> a - b,
            (a, b) -> (a + b) / 2,
            (s, v) -> Math.max(0, s + v),
            (s, v) -> Math.min(5000, s + Math.abs(v)),
            (s, v) -> Double.isNaN(v) ? s : s + v,
            (s, v) -> 0.999999999 * s + v,
            (s, v) -> s + Math.sin(v),
            (s, v) -> WEIGHTS[0] * s + WEIGHTS[1] * v,
            new Smoothing(0.3)::step);

    private static final List<PLongBinaryOperator> ON_LONGS = List.of(
            (h, x) -> 31 * h + x,
            (n, _) -> n + 1,
            (n, x) -> x > 40_000 ? n + 1 : n,
            (n, x) -> x == 4242 ? n + 1 : n,
            (a, x) -> a + Long.bitCount(x),
            (a, x) -> a + x / 20_000,
            (a, x) -> Math.max(a, Math.abs(x)),
            (a, b) -> (a + b * 99_999) % PRIME);

    record Smoothing(double alpha) {
        double step(double smoothed, double value) {
            return smoothed + alpha * (value - smoothed);
        }
    }

    @InEveryConfiguration
    void doublesFollowTheLoop() {
        for (int length : LENGTHS) {
            double[] values =
                    new SplittableRandom(length).doubles(length, -1, 1).toArray();
            for (PDoubleBinaryOperator operator : ON_DOUBLES) {
                double[] running = new double[length + 1];
                running[0] = 100;
                for (int i = 0; i < length; i++) {
                    running[i + 1] = operator.applyAsDouble(running[i], values[i]);
                }
                PDoubleArray array = PArray.of(values);
                assertThat(array.scan(100, operator).toArray()).isEqualTo(Arrays.copyOfRange(running, 1, length + 1));
                assertThat(array.map(x -> -x)
                                .map(x -> -x)
                                .prescan(100, operator)
                                .map(x -> x * 1)
                                .toArray())
                        .isEqualTo(Arrays.copyOf(running, length));
                assertThat(array.reduce(100, operator)).isEqualTo(running[length]);
                assertThat(array.reduceByIndex(PArray.replicate(length, 1), 2, 100, operator)
                                .toArray())
                        .containsExactly(100, running[length]);
            }
        }
    }

    @InEveryConfiguration
    void longsFollowTheLoopThroughFiltersAndFlatMaps() {
        long[] values = new SplittableRandom(1).longs(30_000, -50_000, 50_000).toArray();
        values[20_000] = 4242;
        for (PLongBinaryOperator operator : ON_LONGS) {
            PLongArray kept = PArray.of(values).filter(x -> x % 2 == 0);
            long expected = LongStream.of(values).filter(x -> x % 2 == 0).reduce(7, operator);
            Deferred<Long> reduced = kept.deferred().reduce(7, operator);
            Deferred<Long> count = kept.deferred().count();
            PArray.evaluate(count, reduced);
            assertThat(reduced.get()).isEqualTo(expected);
            assertThat(kept.scan(7, operator).get(count.get() - 1)).isEqualTo(expected);
            assertThat(kept.flatMap(x -> PArray.of(x)).reduce(7, operator)).isEqualTo(expected);
            assertThat(kept.filter(_ -> false).reduce(7, operator)).isEqualTo(7);
        }
    }

    @InEveryConfiguration
    void intsAndFloatsDoToo() {
        assertThat(PArray.of(1, 2, 3).reduce(0, (a, x) -> a + x * x)).isEqualTo(14);
        assertThat(PArray.of(1f, 2f, 3f).scan(0, (a, x) -> a + x * x).toArray()).containsExactly(1, 5, 14);
    }

    @InEveryConfiguration
    void aRowFollowsTheLoopWhateverItCaptures() {
        double[] values = new SplittableRandom(2).doubles(200 * 100).toArray();
        PNested<PDoubleArray> rows = PArray.of(values).chunked(100);
        PDoubleArray reduced = PArray.indices(200).mapToDouble(r -> {
            double decay = 1 - r / 200.0;
            return rows.get(r).reduce(1, (s, v) -> decay * s + v);
        });
        double[] scanned =
                rows.map(row -> row.prescan(1, (s, v) -> 0.5 * s + v)).flatten().toArray();
        double[] totals = reduced.toArray();
        for (int r = 0; r < 200; r++) {
            double decayed = 1;
            double halved = 1;
            for (int i = 100 * r; i < 100 * (r + 1); i++) {
                assertThat(scanned[i]).isEqualTo(halved);
                decayed = (1 - r / 200.0) * decayed + values[i];
                halved = 0.5 * halved + values[i];
            }
            assertThat(totals[r]).isEqualTo(decayed);
        }
        assertThat(PContext.current()
                        .withSimd(Simd.AUTO)
                        .call(() -> reduced.explain().toString()))
                .contains("inner loop", "reduce in order");
    }

    @Test
    void theVerdictFollowsTheClassOfACapturedObject() {
        interface Step {
            long apply(long total, long value);
        }
        record Add() implements Step {
            @Override
            public long apply(long total, long value) {
                return total + value;
            }
        }
        record AddSquare() implements Step {
            @Override
            public long apply(long total, long value) {
                return total + value * value;
            }
        }
        Function<Step, Long> total =
                step -> PArray.of(1L, 2, 3).reduce(0, (a, x) -> step == null ? a + x : step.apply(a, x));
        assertThat(Stream.of(null, new Add(), new AddSquare(), null, new AddSquare())
                        .map(total))
                .containsExactly(6L, 6L, 14L, 6L, 14L);
    }

    @InEveryConfiguration
    void theLowestFailureEndsAScanInOrder() {
        PLongArray scan = PArray.range(0, 50_000).map(x -> x + 1).scan(0, (a, x) -> a + 1000 / (x - 30_000));
        assertThatThrownBy(scan::toArray).isInstanceOf(ArithmeticException.class);
        assertThat(scan.anyMatch(x -> x < 0)).isTrue();
    }

    @Test
    void aPlanSaysWhichOperatorsRunInOrder() {
        int[] heights = new int[100];
        List<PLongBinaryOperator> longs = List.of(
                Long::sum,
                Math::addExact,
                (a, b) -> a * b,
                (a, b) -> a * b % PRIME,
                (a, b) -> Math.floorMod(a + b, PRIME),
                (a, b) -> (a * b % PRIME + PRIME) % PRIME,
                (a, b) -> b == 0 ? a : b,
                (i, j) -> heights[(int) i] >= heights[(int) j] ? i : j,
                OrderCasesTest::divisorBySubtraction);
        List<PDoubleBinaryOperator> doubles = List.of(
                Double::sum,
                Math::hypot,
                (a, b) -> a > b ? a : b,
                (a, b) -> a + b - a * b,
                (a, b) -> Double.isNaN(b) ? a : b,
                (a, b) -> Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b))));
        assertThat(longs)
                .allSatisfy(operator -> assertThat(
                                PArray.range(0, 9).scan(0, operator).explain().toString())
                        .doesNotContain("in order"));
        assertThat(doubles)
                .allSatisfy(operator -> assertThat(
                                PArray.of(1.0).scan(0, operator).explain().toString())
                        .doesNotContain("in order"));
        assertThat(PArray.of(1.0).scan(0, ON_DOUBLES.getFirst()).explain().toString())
                .contains("not associative, so it runs in order");
    }

    /** Never ends for a zero or a negative number. */
    private static long divisorBySubtraction(long one, long other) {
        long a = one;
        long b = other;
        while (a != b) {
            if (a > b) {
                a -= b;
            } else {
                b -= a;
            }
        }
        return a;
    }
}
