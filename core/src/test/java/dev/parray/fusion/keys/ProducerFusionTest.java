package dev.parray.fusion.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.parray.GangSizes;
import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.PIntArray;
import dev.parray.Simd;
import dev.parray.run.Observed;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A lazy input is computed once, and goes to the result or to storage that the algorithm needs in any case. */
class ProducerFusionTest {
    private static final int LENGTH = 1 << 19;
    private static final int FEW = 100;

    private final int[] numbers = new SplittableRandom(3).ints(LENGTH).toArray();
    private final int[] keys =
            Arrays.stream(numbers).map(x -> Math.floorMod(x, FEW)).toArray();
    private final LongAdder calls = new LongAdder();

    private PIntArray lazy(int[] elements) {
        return PArray.of(elements).map(x -> {
            calls.increment();
            return x;
        });
    }

    /** Checks the result, the calls for each position, and the memory in arrays of the input's length. */
    private void check(int[] expected, int producers, int arrays, Supplier<PIntArray> operation) {
        GangSizes.onEach(() -> {
            calls.reset();
            assertArrayEquals(expected, operation.get().toArray());
            assertThat(calls.sum()).isEqualTo((long) producers * LENGTH);
        });
        assertThat((double) Observed.bytesAllocated(operation) / (Integer.BYTES * LENGTH))
                .isLessThan(arrays + 0.7);
    }

    private static int[] stableOrder(int[] by) {
        return IntStream.range(0, by.length)
                .boxed()
                .sorted(Comparator.comparingInt(i -> by[i]))
                .mapToInt(i -> i)
                .toArray();
    }

    @Test
    void aSortMovesBetweenTwoArraysOfWhichAStoredInputIsOne() {
        int[] sorted = Arrays.stream(numbers).sorted().toArray();
        check(sorted, 0, 1, () -> PArray.of(numbers).sorted());
        check(sorted, 1, 2, () -> lazy(numbers).sorted());
        check(sorted, 1, 1, () -> lazy(sorted).sorted());
    }

    @Test
    void sortedIndicesWorkWithOneCopyOfTheNumbers() {
        int[] order = stableOrder(numbers);
        check(order, 0, 2, () -> PArray.of(numbers).sortedIndices());
        check(order, 1, 2, () -> lazy(numbers).sortedIndices());
    }

    @Test
    void distinctKeepsOnlyWhatIsNew() {
        check(Arrays.stream(keys).distinct().toArray(), 1, 0, () -> lazy(keys).distinct());
        check(
                Arrays.stream(keys)
                        .filter(x -> x > 9)
                        .map(x -> x << 24)
                        .distinct()
                        .toArray(),
                1,
                0,
                () -> lazy(keys).filter(x -> x > 9).map(x -> x << 24).distinct());
    }

    @Test
    void scatterNeedsOnlyItsResult() {
        int[] scattered = numbers.clone();
        for (int i = 0; i < LENGTH; i++) {
            scattered[keys[i]] = numbers[i];
        }
        check(scattered, 2, 1, () -> PArray.of(numbers).scatter(lazy(keys), lazy(numbers)));
        check(scattered, 3, 1, () -> lazy(numbers).scatter(lazy(keys), lazy(numbers)));
    }

    @Test
    void groupingKeepsTheKeysAlone() {
        int[] grouped = Arrays.stream(stableOrder(keys)).map(i -> numbers[i]).toArray();
        check(grouped, 1, 1, () -> lazy(numbers).groupBy(PArray.of(keys), FEW).flatten());
        check(grouped, 2, 2, () -> lazy(numbers).groupBy(lazy(keys), FEW).flatten());
    }

    @Test
    void aPartitionKeepsNoKeys() {
        int[] parted = IntStream.concat(
                        Arrays.stream(numbers).filter(x -> x > 0),
                        Arrays.stream(numbers).filter(x -> x <= 0))
                .toArray();
        check(parted, 1, 2, () -> lazy(numbers).partition(x -> x > 0).flatten());
    }

    @Test
    void aProducerThatAFunctionCapturesIsStillComputedOnce() {
        PIntArray shared = lazy(keys);
        PIntArray captor = PArray.indices(LENGTH).map(i -> shared.get(i));
        assertArrayEquals(
                IntStream.range(0, FEW).toArray(),
                shared.scatter(captor, captor).slice(0, FEW).toArray());
        assertThat(calls.sumThenReset()).isEqualTo(LENGTH);
        assertArrayEquals(
                Arrays.stream(keys).sorted().toArray(),
                shared.groupBy(captor, FEW).flatten().toArray());
        assertThat(calls.sum()).isEqualTo(LENGTH);
    }

    @Test
    void aBadIndexComesBeforeALaterFailureOfTheProducer() {
        PIntArray indices = PArray.indices(LENGTH).map(i -> i == 70_000 ? -1 : 1 / (i - 400_000) & 1);
        GangSizes.onEach(() -> assertThatThrownBy(() -> PArray.of(keys).scatter(indices, indices))
                .hasMessage("index -1 is out of bounds for length " + LENGTH));
    }

    @Test
    void withinOneBlockTheLowerFailureWins() {
        onEachGangAndTier(() -> {
            for (Runnable operation : binningOperations(70_000, 70_001)) {
                assertThatThrownBy(operation::run).hasMessageEndingWith(" -1 is out of bounds for length " + FEW);
            }
            for (Runnable operation : binningOperations(70_001, 70_000)) {
                assertThatThrownBy(operation::run).isInstanceOf(ArithmeticException.class);
            }
        });
    }

    @Test
    void anOperatorFailsBeforeALaterElementOfItsBlock() {
        PIntArray values = PArray.indices(LENGTH).map(i -> i + 0 / (i - 101));
        onEachGangAndTier(() -> assertThatThrownBy(
                        () -> values.reduceByIndex(PArray.of(keys), FEW, 0, (_, i) -> Objects.checkIndex(i, 100)))
                .hasMessage("Index 100 out of bounds for length 100"));
    }

    private static void onEachGangAndTier(Runnable check) {
        for (Simd simd : List.of(Simd.OFF, Simd.EAGER)) {
            GangSizes.onEach(() -> PContext.current().withSimd(simd).run(check::run));
        }
    }

    /** Each meets a key of -1 at one position, and a division by zero at another. */
    private static List<Runnable> binningOperations(int badKeyAt, int divisionAt) {
        PIntArray positions = PArray.indices(LENGTH);
        PIntArray badKeys = positions.map(i -> i == badKeyAt ? -1 : 0);
        PIntArray failing = positions.map(i -> 0 / (i - divisionAt));
        PIntArray both = badKeys.zipWith(failing, Integer::sum);
        return List.of(
                () -> both.histogram(FEW),
                () -> positions
                        .filter(i -> i % 7 != 3)
                        .map(i -> i == badKeyAt ? -1 : 0 / (i - divisionAt))
                        .histogram(FEW),
                () -> PArray.indices(FEW).scatter(badKeys, failing),
                () -> failing.reduceByIndex(badKeys, FEW, 0, Integer::sum),
                () -> positions.reduceByIndex(both, FEW, 0, Integer::sum),
                () -> both.groupBy(both, FEW));
    }
}
