package dev.parray.fusion.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.parray.GangSizes;
import dev.parray.PArray;
import dev.parray.PIntArray;
import dev.parray.PLongArray;
import dev.parray.PNested;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The operations that use keys agree with a plain loop, with a table per span and with one large table. */
class BinsTest {
    private final SplittableRandom random = new SplittableRandom(2);

    /** Composes the maps {@code x -> high * x + low}: associative, but not commutative. */
    private static long compose(long first, long second) {
        int scale = (int) (second >> 32);
        return (long) ((int) (first >> 32) * scale) << 32 | Integer.toUnsignedLong((int) first * scale + (int) second);
    }

    @ParameterizedTest
    @CsvSource({
        "0,0,1",
        "0,3,1",
        "10,4,4",
        "100000,4,4",
        "100000,1000,1",
        "100000,5000,5000",
        "70000,1200000,1200000",
        "70000,1200000,1"
    })
    void everyOperationMatchesALoop(int length, int bins, int binsUsed) {
        matchesALoop(random.ints(length, 0, binsUsed).toArray(), bins);
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 1000, 1_200_000})
    void runsOfEqualKeysAmongOthers(int bins) {
        int[] keys = new int[200_000];
        for (int from = 0, to; from < keys.length; from = to) {
            to = Math.min(keys.length, from + 1 + random.nextInt(1 << random.nextInt(15)));
            boolean equal = random.nextInt(4) > 0;
            for (int i = from; i < to; i++) {
                keys[i] = equal && i > from ? keys[from] : random.nextInt(bins / 20) * 20;
            }
        }
        matchesALoop(keys, bins);
    }

    @Test
    void theLastWriteWinsInATableBeyondTheCache() {
        int length = Bins.LARGE_SCATTER + 5;
        int[] indices = random.ints(300_000, 0, length / 64)
                .map(i -> length - 1 - 64 * i)
                .toArray();
        PIntArray base = PArray.indices(length);
        int[] expected = base.toArray();
        for (int i = 0; i < indices.length; i++) {
            expected[indices[i]] = -i;
        }
        PIntArray values = PArray.indices(indices.length).map(i -> -i);
        GangSizes.onEach(() -> {
            for (PIntArray form : List.of(base, base.materialize())) {
                assertArrayEquals(
                        expected, form.scatter(PArray.of(indices), values).toArray());
            }
        });
    }

    @Test
    void anOperatorsOwnIndexFailureIsNotTakenForABadKey() {
        var failure = new ArrayIndexOutOfBoundsException("the operator's");
        PIntArray keys = PArray.of(0, 9);
        assertThatThrownBy(() -> keys.reduceByIndex(keys, 2, 0, (_, _) -> {
                    throw failure;
                }))
                .isSameAs(failure);
    }

    private void matchesALoop(int[] keys, int bins) {
        int length = keys.length;
        long[] values = random.longs(length).map(x -> x | 1L << 32).toArray();
        long initial = 3L << 32 | 5;
        long[] counts = new long[bins];
        long[] last = new long[bins];
        long[] folded = new long[bins];
        Arrays.fill(folded, initial);
        for (int i = 0; i < length; i++) {
            counts[keys[i]]++;
            last[keys[i]] = values[i];
            folded[keys[i]] = compose(folded[keys[i]], values[i]);
        }
        long[] grouped = IntStream.range(0, length)
                .boxed()
                .sorted(Comparator.comparingInt(i -> keys[i]))
                .mapToLong(i -> values[i])
                .toArray();
        PIntArray stored = PArray.of(keys);
        PIntArray shifted = PArray.of(0).append(stored).materialize().slice(1, length + 1);
        PLongArray data = PArray.of(values);
        long[] zeros = new long[bins];
        GangSizes.onEach(() -> {
            for (PIntArray by : List.of(stored, shifted, stored.map(key -> key), stored.filter(key -> key >= 0))) {
                assertArrayEquals(counts, by.histogram(bins).toArray());
                assertArrayEquals(last, PArray.of(zeros).scatter(by, data).toArray());
                assertArrayEquals(
                        folded,
                        data.reduceByIndex(by, bins, initial, BinsTest::compose).toArray());
                PNested<PLongArray> groups = data.groupBy(by, bins);
                assertArrayEquals(grouped, groups.flatten().toArray());
                assertArrayEquals(counts, groups.lengths().toArray());
            }
            PIntArray shared = PArray.indices(length).map(i -> i);
            PNested<PLongArray> groups = data.gather(shared).groupBy(stored.gather(shared), bins);
            assertArrayEquals(grouped, groups.flatten().toArray());
            assertArrayEquals(counts, groups.lengths().toArray());
        });
        assertArrayEquals(new long[bins], zeros);
    }

    @Test
    void everyElementTypeReducesByIndex() {
        PIntArray keys = PArray.indices(60_000).map(i -> i % 2);
        assertThat(keys.reduceByIndex(keys, 3, 1, Integer::sum).toArray()).containsExactly(1, 30_001, 1);
        assertThat(keys.mapToFloat(key -> key)
                        .reduceByIndex(keys, 2, 1, Float::sum)
                        .toArray())
                .containsExactly(1, 30_001);
        assertThat(keys.asDoubleArray().reduceByIndex(keys, 2, 1, Double::sum).toArray())
                .containsExactly(1, 30_001);
        assertThat(PArray.indices(60_000)
                        .boxed()
                        .reduceByIndex(keys, 3, null, (_, later) -> later)
                        .toList())
                .containsExactly(59_998, 59_999, null);
    }

    @Test
    void floatingSumsByIndexHaveTheSameBitsOnEveryGang() {
        PIntArray keys = PArray.of(random.ints(300_000, 0, 5).toArray());
        double[] values = random.doubles(300_000).toArray();
        List<double[]> results = new ArrayList<>();
        GangSizes.onEach(() -> {
            results.add(PArray.of(values).reduceByIndex(keys, 5, 0, Double::sum).toArray());
            results.add(PArray.of(values)
                    .map(x -> x)
                    .reduceByIndex(keys, 5, 0, Double::sum)
                    .toArray());
        });
        assertThat(results).allSatisfy(result -> assertArrayEquals(results.getFirst(), result));
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 400_000})
    void theFailureAtTheLowestPositionIsThrown(int bins) {
        int[] keys = new int[100_000];
        Arrays.setAll(keys, i -> i % 2 == 0 ? 0 : bins - 1);
        keys[50_010] = -1;
        GangSizes.onEach(() -> assertThatThrownBy(() -> PArray.indices(keys.length)
                        .reduceByIndex(PArray.of(keys), bins, 0, (_, position) -> {
                            if (position >= 50_001) {
                                throw new IllegalStateException("at " + position);
                            }
                            return 0;
                        }))
                .hasMessage("at 50001"));
    }

    @Test
    void aLargeTableFailsTheSameWayOnEveryGang() {
        int[] keys = random.ints(100_000, 0, 1_200_000).toArray();
        PIntArray stored = PArray.of(keys);
        int first = keys[0];
        GangSizes.onEach(() -> assertThatThrownBy(() -> stored.reduceByIndex(stored, 1_200_000, 0, (_, key) -> {
                    throw new IllegalStateException("key " + key);
                }))
                .hasMessage("key " + first));
        keys[70_000] = 1_200_000;
        keys[90_000] = -1;
        GangSizes.onEach(() -> assertThatThrownBy(() -> stored.histogram(1_200_000))
                .hasMessage("key 1200000 is out of bounds for length 1200000"));
    }

    @Test
    void keysAndValuesShareTheirProducer() {
        LongAdder calls = new LongAdder();
        PIntArray counted = PArray.indices(50_000).map(i -> {
            calls.increment();
            return i;
        });
        List<Consumer<PIntArray>> operations = List.of(
                xs -> xs.groupBy(xs.map(x -> x % 3), 3),
                xs -> xs.reduceByIndex(xs.map(x -> x % 3), 3, 0, Integer::sum),
                xs -> xs.scatter(xs.map(x -> x % 3), xs),
                xs -> xs.partition(x -> x > 9));
        for (PIntArray source : List.of(counted, counted.filter(x -> x > 5))) {
            for (Consumer<PIntArray> operation : operations) {
                operation.accept(source);
                assertThat(calls.sumThenReset()).isEqualTo(50_000);
            }
        }
    }

    @Test
    void partitionIsStable() {
        PNested<PIntArray> parts = PArray.of(5, 2, 7, 4, 1).partition(x -> x % 2 == 1);
        assertThat(parts.get(0).toArray()).containsExactly(5, 7, 1);
        assertThat(parts.get(1).toArray()).containsExactly(2, 4);
    }

    @Test
    void aHistogramPutsWholeNumbersInTheirOwnBins() {
        assertThat(PArray.indices(-5, 105)
                        .asDoubleArray()
                        .histogram(0, 100, 100)
                        .toArray())
                .hasSize(100)
                .containsOnly(1);
    }

    @Test
    void aHistogramCopesWithTheEdgesOfItsRange() {
        double most = Double.MAX_VALUE;
        assertThat(PArray.of(-most, -1e308, 1e300, Math.nextDown(most), most, Double.NaN)
                        .histogram(-most, most, 4)
                        .toArray())
                .containsExactly(2, 0, 1, 1);
        assertThat(PArray.of(-0f, 0.5f, 1f).histogram(0, 1, 2).toArray()).containsExactly(1, 1);
    }
}
