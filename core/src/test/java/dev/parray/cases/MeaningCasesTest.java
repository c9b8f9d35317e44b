package dev.parray.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.PFloatArray;
import dev.parray.PIntArray;
import dev.parray.PLongArray;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Places where vector lanes tend to lose Java's meaning. */
class MeaningCasesTest {
    private static final int MAX = Integer.MAX_VALUE;
    private static final int MIN = Integer.MIN_VALUE;

    @InEveryConfiguration
    void nanWinsMinAndMaxWhereverItStands() {
        for (int tiles : Tiles.COUNTS) {
            for (int place = 0; place < 4; place++) {
                double[] values = Tiles.doubles(tiles, 1, 2, 3, 4);
                int position = tiles / 2 * 4 + place;
                values[position] = Double.NaN;
                PDoubleArray array = PArray.of(values);
                assertThat(array.min().orElseThrow()).isNaN();
                assertThat(array.max().orElseThrow()).isNaN();
                assertThat(array.mapToFloat(x -> (float) x).min().orElseThrow()).isNaN();
                assertThat(array.argMin()).hasValue(position);
                assertThat(array.argMax()).hasValue(position);
            }
            assertThat(PArray.of(Tiles.doubles(2 * tiles, Double.NaN)).min().orElseThrow())
                    .isNaN();
        }
    }

    @InEveryConfiguration
    void theTwoZerosAreOrderedInBodyAndTail() {
        for (int length = 1; length <= 65; length++) {
            for (double common : new double[] {0.0, -0.0}) {
                for (int position = 0; position < length; position++) {
                    double[] zeros = Tiles.doubles(length, common);
                    zeros[position] = -common;
                    Double min = length == 1 ? -common : -0.0;
                    Double max = length == 1 ? -common : 0.0;
                    PFloatArray floats = PArray.of(zeros).mapToFloat(x -> (float) x);
                    assertThat(List.of(
                                    PArray.of(zeros).min().orElseThrow(),
                                    floats.min().orElseThrow()))
                            .containsOnly(min);
                    assertThat(List.of(
                                    PArray.of(zeros).max().orElseThrow(),
                                    floats.max().orElseThrow()))
                            .containsOnly(max);
                }
            }
        }
    }

    @InEveryConfiguration
    void castsSaturate() {
        for (int tiles : Tiles.COUNTS) {
            PDoubleArray values = PArray.of(Tiles.doubles(tiles, 3e9, -3e9, Double.NaN));
            assertThat(values.mapToInt(x -> (int) x).toArray()).isEqualTo(Tiles.ints(tiles, MAX, MIN, 0));
            assertThat(values.mapToFloat(x -> (float) x).mapToInt(x -> (int) x).toArray())
                    .isEqualTo(Tiles.ints(tiles, MAX, MIN, 0));
            assertThat(values.mapToLong(x -> (long) (x * 1e10)).toArray())
                    .isEqualTo(Tiles.longs(tiles, Long.MAX_VALUE, Long.MIN_VALUE, 0));
        }
    }

    @InEveryConfiguration
    void divisionKeepsItsEdgeCases() {
        for (int tiles : Tiles.COUNTS) {
            PIntArray dividends = PArray.of(Tiles.ints(tiles, MIN, -7));
            PIntArray divisors = PArray.of(Tiles.ints(tiles, -1, 2));
            assertThat(dividends.zipWith(divisors, (a, b) -> a % b).toArray()).isEqualTo(Tiles.ints(tiles, 0, -1));
            assertThat(dividends.zipWith(divisors, (a, b) -> a / b).toArray()).isEqualTo(Tiles.ints(tiles, MIN, -3));
            assertThat(dividends.map(x -> x % 2).toArray()).isEqualTo(Tiles.ints(tiles, 0, -1));
            assertThat(dividends.map(x -> x / -1).toArray()).isEqualTo(Tiles.ints(tiles, MIN, 7));
            PLongArray longs = PArray.of(Tiles.longs(tiles, Long.MIN_VALUE, -7));
            assertThat(longs.map(x -> x / -1).toArray()).isEqualTo(Tiles.longs(tiles, Long.MIN_VALUE, 7));
            assertThat(longs.map(x -> x % 2).toArray()).isEqualTo(Tiles.longs(tiles, 0, -1));
            int zero = tiles / MAX;
            assertThatThrownBy(dividends.map(x -> x % zero)::sum).isInstanceOf(ArithmeticException.class);
        }
    }

    @InEveryConfiguration
    void aGuardOrAFilterKeepsValuesFromWhatFollows() {
        for (int tiles : Tiles.COUNTS) {
            PIntArray values = PArray.of(Tiles.ints(tiles, 0, 5, 0, 20));
            assertThat(values.map(x -> x == 0 ? -1 : 100 / x).toArray()).isEqualTo(Tiles.ints(tiles, -1, 20, -1, 5));
            assertThat(values.filter(x -> x != 0).map(x -> 100 / x).sum()).isEqualTo(25L * tiles);
        }
    }

    @InEveryConfiguration
    void aBadIndexThrowsUnlessItIsGuarded() {
        int[] table = {7, 8};
        for (int tiles : Tiles.COUNTS) {
            PIntArray indices = PArray.of(Tiles.ints(tiles, 0, 2));
            assertThatThrownBy(indices.map(i -> table[i])::toArray).isInstanceOf(ArrayIndexOutOfBoundsException.class);
            assertThat(indices.map(i -> i < 2 ? table[i] : 0).toArray()).isEqualTo(Tiles.ints(tiles, 7, 0));
        }
    }

    @InEveryConfiguration
    void aProductIsRoundedBeforeItIsAdded() {
        for (int tiles : Tiles.COUNTS) {
            PDoubleArray values = PArray.of(Tiles.doubles(tiles, 1 + 0x1p-30));
            assertThat(values.map(x -> x * x - (1 + 0x1p-29)).toArray()).containsOnly(0.0);
            assertThat(values.map(x -> Math.fma(x, x, -(1 + 0x1p-29))).toArray())
                    .containsOnly(0x1p-60);
        }
    }

    @InEveryConfiguration
    void nestedConditionsEarlyReturnsAndALoopTestedAtTheBottomAreReadRight() {
        int[] expected =
                IntStream.range(-3000, 3000).map(MeaningCasesTest::tangled).toArray();
        assertThat(PArray.indices(-3000, 3000).map(x -> tangled(x)).toArray()).isEqualTo(expected);
    }

    private static int tangled(int x) {
        if ((x > 100 && (x % 3 == 0 || x % 5 == 0)) || (x < -100 && !(x % 2 == 0 && x % 7 != 0))) {
            return -x;
        }
        if (x == 0 || 1000 / x > 50) {
            return 7;
        }
        int digits = 0;
        int rest = x;
        do {
            digits++;
            rest /= 10;
        } while (rest != 0);
        return digits;
    }

    @InEveryConfiguration
    void lanesDoNotReorderAnOperator() {
        for (int tiles : Tiles.COUNTS) {
            int[] values = new int[64 * tiles];
            values[values.length - 63] = 2;
            values[values.length - 48] = 3;
            assertThat(PArray.of(values).reduce(0, (a, b) -> a != 0 ? a : b)).isEqualTo(2);
        }
    }

    @InEveryConfiguration
    void theInitialValueIsUsedOnce() {
        assertThat(PArray.enumFromTo(1, 1000).reduce(10, Long::sum)).isEqualTo(500_510);
        assertThat(PArray.enumFromTo(1, 1_000_000).reduce(10, Long::sum)).isEqualTo(500_000_500_010L);
        assertThat(PArray.enumFromTo(1, 1_000_000).scan(10, Long::sum).get(999_999))
                .isEqualTo(500_000_500_010L);
    }

    @InEveryConfiguration
    void aScanOfNonNegativeDoublesNeverDecreases() {
        double[] sums = PArray.randomDoubles(100_000, 1)
                .map(x -> x < 0.5 ? 0 : x * x * 1e6)
                .scan(0.1, Double::sum)
                .toArray();
        assertThat(sums).hasSize(100_000).isSorted();
    }

    @InEveryConfiguration
    void aFailurePastAnEarlyExitIsDiscarded() {
        for (int tiles : Tiles.COUNTS) {
            PIntArray values = PArray.indices(-3 * tiles, 3 * tiles).map(x -> 1_000_000 / x);
            assertThat(values.anyMatch(x -> x == -1_000_000)).isTrue();
            assertThat(values.filter(x -> x == -1_000_000).findFirst()).hasValue(-1_000_000);
            assertThatThrownBy(() -> values.anyMatch(x -> x == 1_000_000)).isInstanceOf(ArithmeticException.class);
        }
    }

    @InEveryConfiguration
    void theFirstOfEqualExtremesWinsWhicheverLaneItIsIn() {
        for (int first = 0; first < 20; first++) {
            int[] values = new int[5_000];
            Arrays.fill(values, first, first + 7, 1);
            assertThat(PArray.of(values).argMax()).hasValue(first);
            assertThat(PArray.of(values).mapToDouble(x -> -x).argMin()).hasValue(first);
        }
    }
}
