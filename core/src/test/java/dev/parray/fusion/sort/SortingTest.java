package dev.parray.fusion.sort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.parray.GangSizes;
import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.PLongArray;
import dev.parray.PObjectArray;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The operations that rest on order agree with the JDK's, at each length where the method changes. */
class SortingTest {
    private static final double[] SPECIAL = {
        Double.NaN, Double.longBitsToDouble(-1), 0.0, -0.0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
    };

    private final SplittableRandom random = new SplittableRandom(1);

    private List<long[]> distributions(int length) {
        List<IntToLongFunction> rules = List.of(
                _ -> random.nextLong(),
                i -> i / 5000,
                i -> -i,
                _ -> 7,
                _ -> random.nextInt(-2, 3),
                _ -> random.nextBoolean() ? Long.MIN_VALUE : Long.MAX_VALUE,
                _ -> random.nextLong() >> random.nextInt(64),
                i -> i % 1000 == 0 ? random.nextLong() : random.nextInt(1 << 20),
                i -> i == length - 1 ? -1 : i);
        return rules.stream()
                .map(rule -> IntStream.range(0, length).mapToLong(rule).toArray())
                .toList();
    }

    private static int[] order(int length, Comparator<Integer> comparator) {
        return IntStream.range(0, length)
                .boxed()
                .sorted(comparator)
                .mapToInt(i -> i)
                .toArray();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 32, 33, 2047, 2048, 32_767, 32_768, 150_001})
    void longsOfEveryDistribution(int length) {
        for (long[] values : distributions(length)) {
            long[] original = values.clone();
            long[] sorted = Arrays.stream(values).sorted().toArray();
            long[] distinct = Arrays.stream(values).distinct().toArray();
            int[] ascending = order(length, Comparator.comparingLong(i -> values[i]));
            int[] descending = order(length, Comparator.comparingLong(i -> ~values[i]));
            PLongArray array = PArray.of(values);
            GangSizes.onEach(() -> {
                assertArrayEquals(sorted, array.sorted().toArray());
                assertArrayEquals(sorted, array.reverse().sorted().toArray());
                assertArrayEquals(ascending, array.sortedIndices().toArray());
                assertArrayEquals(ascending, array.map(x -> x).sortedIndices().toArray());
                assertArrayEquals(distinct, array.distinct().toArray());
                for (int count : new int[] {0, 1, 100, length + 1}) {
                    int[] top = Arrays.copyOf(descending, Math.min(count, length));
                    assertArrayEquals(top, array.topIndices(count).toArray());
                    assertArrayEquals(top, array.map(x -> x).topIndices(count).toArray());
                }
            });
            assertArrayEquals(original, values);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 3000, 300_000})
    void otherTypesWithTheirSpecialValues(int length) {
        double[] values = new double[length + 3];
        Arrays.setAll(values, i -> i % 3 == 0 ? SPECIAL[random.nextInt(SPECIAL.length)] : random.nextGaussian() * 1e9);
        double[] doubles = Arrays.copyOfRange(values, 3, values.length);
        PDoubleArray array = PArray.of(values).slice(3, values.length);
        Comparator<Integer> byValue = Comparator.comparingDouble(i -> doubles[i]);
        int[] top = order(
                length,
                Comparator.<Integer, Boolean>comparing(i -> Double.isNaN(doubles[i]))
                        .thenComparing(byValue.reversed()));

        assertArrayEquals(
                Arrays.stream(doubles).sorted().toArray(), array.sorted().toArray());
        assertArrayEquals(order(length, byValue), array.sortedIndices().toArray());
        assertArrayEquals(
                Arrays.stream(doubles).distinct().toArray(), array.distinct().toArray());
        assertArrayEquals(top, array.topIndices(length).toArray());
        assertArrayEquals(Arrays.copyOf(top, 5), array.topIndices(5).toArray());
        assertArrayEquals(
                Arrays.stream(doubles).map(x -> (float) x).sorted().toArray(),
                array.mapToFloat(x -> (float) x).sorted().asDoubleArray().toArray());
        assertArrayEquals(
                Arrays.stream(doubles).mapToInt(x -> (int) x).sorted().toArray(),
                array.mapToInt(x -> (int) x).sorted().toArray());
    }

    @Test
    void notANumberRanksLastHoweverManyComeFirst() {
        float[] values = new float[1000];
        Arrays.fill(values, Float.NaN);
        values[900] = Float.NEGATIVE_INFINITY;
        assertThat(PArray.of(values).topIndices(3).toArray()).containsExactly(900, 0, 1);
    }

    @Test
    void indicesCountOnlyWhatAFilterKept() {
        assertThat(PArray.of(9, 2, 7, 8, 4)
                        .filter(x -> x % 2 == 0)
                        .topIndices(2)
                        .toArray())
                .containsExactly(1, 2);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 4096, 4097, 12_288, 50_001})
    void objectsKeepTheOrderOfTies(int length) {
        List<String> words = random.ints(length, 0, 30_000)
                .mapToObj(i -> i % 100 == 0 ? null : "w" + i)
                .toList();
        Comparator<String> byLastDigit =
                Comparator.nullsFirst(Comparator.comparing(word -> word.charAt(word.length() - 1)));
        Comparator<Integer> byWord = Comparator.comparing(words::get, byLastDigit);
        PObjectArray<String> array = PArray.of(words);
        GangSizes.onEach(() -> {
            assertEquals(
                    words.stream().sorted(byLastDigit).toList(),
                    array.sorted(byLastDigit).toList());
            assertArrayEquals(
                    order(length, byWord), array.sortedIndices(byLastDigit).toArray());
            assertArrayEquals(
                    Arrays.copyOf(order(length, byWord.reversed()), Math.min(9, length)),
                    array.topIndices(9, byLastDigit).toArray());
            assertEquals(words.stream().distinct().toList(), array.distinct().toList());
        });
    }

    @Test
    void anInterruptEndsASort() {
        PLongArray values = PArray.of(random.longs(100_000).toArray());
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(values::sorted).isInstanceOf(CancellationException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }
}
