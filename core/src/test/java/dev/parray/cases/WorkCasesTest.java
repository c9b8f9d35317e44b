package dev.parray.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.Deferred;
import dev.parray.PArray;
import dev.parray.PIntArray;
import dev.parray.PLongArray;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;

/** Fusion neither overflows the stack nor multiplies work. */
class WorkCasesTest {
    private static final int LENGTH = 10_000;

    private final AtomicIntegerArray calls = new AtomicIntegerArray(LENGTH);
    private final PIntArray counted = PArray.indices(LENGTH).map(i -> {
        calls.incrementAndGet(i);
        return i;
    });

    @InEveryConfiguration
    void aLongChainDoesNotOverflowTheStack() {
        for (int tiles : List.of(1, 100)) {
            PIntArray array = PArray.of(Tiles.ints(tiles, 1));
            for (int i = 0; i < 10_000; i++) {
                array = array.map(x -> x + 1);
            }
            assertThat(array.toArray()).isEqualTo(Tiles.ints(tiles, 10_001));
        }
    }

    @InEveryConfiguration
    void sharingDoesNotBlowUp() {
        for (int tiles : Tiles.COUNTS) {
            PLongArray array = PArray.of(Tiles.longs(tiles, 1));
            for (int i = 0; i < 40; i++) {
                array = array.zipWith(array, Long::sum);
            }
            assertThat(array.toArray()).isEqualTo(Tiles.longs(tiles, 1L << 40));
            assertThat(array.explain().passes()).isOne();
            assertThat(array.explain().toString().length()
                            + array.explain().toDot().length())
                    .isLessThan(100_000);
        }
    }

    @InEveryConfiguration
    void aZipWithItselfDoesNotServeAZipWithAnother() {
        List<PIntArray> scaled = IntStream.of(2, 3)
                .mapToObj(k -> PArray.indices(100).map(i -> i * k))
                .toList();
        for (PIntArray other : scaled) {
            assertThat(scaled.getFirst().zipWith(other, (a, b) -> b - a).sum()).isEqualTo(other.sum() - 2 * 4950);
        }
    }

    @InEveryConfiguration
    void aViewIsReadAnewByEachTerminalOperation() {
        int[] values = Tiles.ints(LENGTH, 1);
        PIntArray doubled = PArray.of(values).filter(x -> x > 0).map(x -> 2 * x).reverse();
        PIntArray snapshot = doubled.materialize();
        Arrays.fill(values, 3);
        assertThat(doubled.sum()).isEqualTo(6L * LENGTH);
        assertThat(snapshot.sum()).isEqualTo(2L * LENGTH);
    }

    @InEveryConfiguration
    void aCapturedLazyArrayIsComputedOnce() {
        PIntArray captured = counted;
        assertThat(PArray.range(0, 50).map(i -> i + captured.sum()).sum()).isEqualTo(1225 + 50 * 49_995_000L);
        assertEachElementWasComputedOnce();
    }

    @InEveryConfiguration
    void aLazyArrayCapturedByAFlatMapIsComputedOnce() {
        PIntArray captured = counted;
        assertThat(PArray.indices(5).flatMap(i -> captured.map(x -> x * i)).sum())
                .isEqualTo(10 * 49_995_000L);
        assertEachElementWasComputedOnce();
    }

    @InEveryConfiguration
    void aLazyArrayThatIsBothInputAndCaptureIsComputedOnce() {
        PIntArray captured = counted;
        assertThat(captured.map(i -> captured.get(LENGTH - 1 - i)).sum()).isEqualTo(49_995_000L);
        assertEachElementWasComputedOnce();
    }

    @InEveryConfiguration
    void aRowThatIsUsedTwiceIsComputedOnce() {
        assertThat(counted.chunked(100)
                        .mapToLong(row -> row.sum() - row.max().orElseThrow())
                        .sum())
                .isEqualTo(49_490_100L);
        assertEachElementWasComputedOnce();
    }

    @InEveryConfiguration
    void aRowThatIsGatheredTwiceIsComputedOnce() {
        assertThat(counted.chunked(LENGTH).gather(PArray.of(0, 0, 0)).flatten().sum())
                .isEqualTo(3 * 49_995_000L);
        assertEachElementWasComputedOnce();
    }

    @InEveryConfiguration
    void reductionsEvaluatedTogetherShareTheirInput() {
        Deferred<Long> all = counted.deferred().sum();
        Deferred<Long> even =
                counted.reverse().filter(x -> x % 2 == 0).deferred().sum();
        PArray.evaluate(all, even);
        assertThat(List.of(all.get(), even.get(), all.get())).containsExactly(49_995_000L, 24_995_000L, 49_995_000L);
        assertEachElementWasComputedOnce();
    }

    @InEveryConfiguration
    void summaryStatisticsTakeOnePass() {
        assertThat(counted.summaryStatistics().getMax()).isEqualTo(LENGTH - 1);
        assertEachElementWasComputedOnce();
    }

    @InEveryConfiguration
    void forEachVisitsEachElementOnce() {
        PArray.indices(2 * LENGTH).filter(i -> i % 2 == 0).forEach(i -> calls.incrementAndGet(i / 2));
        assertEachElementWasComputedOnce();
    }

    private void assertEachElementWasComputedOnce() {
        assertThat(IntStream.range(0, LENGTH).map(calls::get).distinct()).containsExactly(1);
    }
}
