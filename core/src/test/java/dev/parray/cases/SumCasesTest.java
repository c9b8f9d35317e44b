package dev.parray.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.PIntArray;
import dev.parray.oracle.Kind;
import dev.parray.oracle.Sequence;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Sums and averages that array libraries are known to get wrong. */
class SumCasesTest {
    @InEveryConfiguration
    void aFloatingSumDoesNotDependOnThreadsOrLanes() {
        double[] terms = Tiles.doubles(250_000, 1e16, 1, -1e16, 1);
        Number expected = new Sequence(Kind.DOUBLE, Arrays.stream(terms).boxed().toList())
                .reductions()
                .sum();
        assertThat((Number) PArray.of(terms).sum()).isEqualTo(expected);
    }

    @InEveryConfiguration
    void infinitySurvivesASum() {
        for (int tiles : Tiles.COUNTS) {
            PDoubleArray terms = PArray.of(Tiles.doubles(tiles, Double.POSITIVE_INFINITY, 1));
            assertThat(terms.sum()).isEqualTo(Double.POSITIVE_INFINITY);
            assertThat(terms.average()).hasValue(Double.POSITIVE_INFINITY);
            assertThat(terms.summaryStatistics().getSum()).isEqualTo(Double.POSITIVE_INFINITY);
        }
    }

    @InEveryConfiguration
    void oppositeInfinitiesSumToNaNAndKeepTheirExtremes() {
        var statistics =
                PArray.of(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 1).summaryStatistics();
        assertThat(statistics.getSum()).isNaN();
        assertThat(statistics.getCount()).isEqualTo(3);
        assertThat(statistics.getMin()).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(statistics.getMax()).isEqualTo(Double.POSITIVE_INFINITY);
    }

    @InEveryConfiguration
    void roundingErrorDoesNotGrowWithTheLength() {
        assertThat(PArray.replicate(1_000_000, 0.1).sum()).isCloseTo(100_000, within(1e-9));
        assertThat(PArray.replicate(10_000_000, 0.1).sum()).isCloseTo(1_000_000, within(1e-8));
        assertThat(PArray.replicate(1_000_000, 0.1f).sum()).isCloseTo(1e6 * 0.1f, within(1e-9));
    }

    @InEveryConfiguration
    void anIntSumDoesNotWrap() {
        for (int tiles : Tiles.COUNTS) {
            assertThat(PArray.of(Tiles.ints(5 * tiles, 700_000_000)).sum()).isEqualTo(3_500_000_000L * tiles);
            assertThat(PArray.of(Tiles.ints(5 * tiles, Integer.MIN_VALUE)).sum())
                    .isEqualTo(5L * tiles * Integer.MIN_VALUE);
        }
    }

    @InEveryConfiguration
    void aLongSumThrowsOnlyWhenTheTrueTotalDoesNotFit() {
        for (int tiles : Tiles.COUNTS) {
            assertThatThrownBy(PArray.of(Tiles.longs(tiles, Long.MAX_VALUE, 1))::sum)
                    .isInstanceOf(ArithmeticException.class);
            long[] terms = Tiles.longs(tiles, 0, 1, -1);
            terms[0] = Long.MAX_VALUE;
            assertThat(PArray.of(terms).sum()).isEqualTo(Long.MAX_VALUE);
        }
        assertThat(PArray.of(Long.MAX_VALUE, 1).wrappingSum()).isEqualTo(Long.MIN_VALUE);
    }

    @InEveryConfiguration
    void anAverageIsRightWhenTheSumDoesNotFit() {
        for (int tiles : Tiles.COUNTS) {
            assertThat(PArray.of(Tiles.longs(6 * tiles, 1_700_000_000_000_000_000L))
                            .average())
                    .hasValue(1.7e18);
        }
    }

    @InEveryConfiguration
    void nothingIsLostOrRepeatedAtAnEdge() {
        IntStream.concat(
                        IntStream.rangeClosed(0, 130),
                        IntStream.rangeClosed(8, 18)
                                .flatMap(power -> IntStream.rangeClosed(-2, 2).map(near -> (1 << power) + near)))
                .forEach(n -> {
                    PIntArray ones = PArray.of(Tiles.ints(n, 1));
                    assertThat(ones.sum()).isEqualTo(n);
                    assertThat(ones.mapToLong(x -> x).sum()).isEqualTo(n);
                    assertThat(ones.mapToFloat(x -> x).sum()).isEqualTo(n);
                    assertThat(ones.mapToDouble(x -> x).sum()).isEqualTo(n);
                    assertThat(ones.filter(x -> x > 0).count()).isEqualTo(n);
                    assertThat(ones.filter(x -> x > 0).toArray()).hasSize(n);
                    assertThat(ones.scan(0, Integer::sum).max().orElse(0)).isEqualTo(n);
                });
    }

    @Test
    void aRangeMayBeLongerThanAnIntAndEndAtTheLargestLong() {
        long length = (1L << 31) + 5;
        assertThat(PArray.range(0, length).sum()).isEqualTo(length * (length - 1) / 2);
        assertThat(PArray.range(0, length).reverse().get(length - 1)).isZero();
        assertThat(PArray.range(0, Long.MAX_VALUE).count()).isEqualTo(Long.MAX_VALUE);
        assertThat(PArray.enumFromTo(Long.MAX_VALUE - 1, Long.MAX_VALUE).toArray())
                .containsExactly(Long.MAX_VALUE - 1, Long.MAX_VALUE);
        assertThat(PArray.range(Long.MIN_VALUE, Long.MAX_VALUE, Long.MAX_VALUE).toArray())
                .containsExactly(Long.MIN_VALUE, -1, Long.MAX_VALUE - 1);
        assertThat(PArray.range(5, 0).count()).isZero();
    }
}
