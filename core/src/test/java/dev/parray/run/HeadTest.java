package dev.parray.run;

import static dev.parray.run.Observed.counted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parray.PArray;
import dev.parray.PLongArray;
import dev.parray.cases.InEveryConfiguration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** A slice of a filtered or flattened array computes little more than it needs. */
class HeadTest {
    private static final PLongArray ENDLESS = PArray.range(0, Long.MAX_VALUE);

    @InEveryConfiguration
    void aFilterTooLongToFinishCanBeSliced() {
        PLongArray sevens = ENDLESS.filter(x -> x % 7 == 0);
        assertThat(sevens.slice(0, 0).toArray()).isEmpty();
        assertThat(sevens.slice(2, 5).toArray()).containsExactly(14, 21, 28);
        assertThat(sevens.get(100_000)).isEqualTo(700_000);
        assertThat(sevens.slice(0, 30_000).toArray())
                .isEqualTo(LongStream.range(0, 30_000).map(x -> 7 * x).toArray());
    }

    @InEveryConfiguration
    void aScanGoesOnFromPartToPart() {
        PLongArray odd = ENDLESS.scan(0, Long::sum).filter(sum -> sum % 2 == 1);
        long[] expected = LongStream.iterate(0, x -> x + 1)
                .map(x -> x * (x + 1) / 2)
                .filter(sum -> sum % 2 == 1)
                .limit(20_000)
                .toArray();
        assertThat(odd.slice(0, 20_000).toArray()).isEqualTo(expected);
        assertThat(odd.get(3)).isEqualTo(expected[3]);
    }

    @InEveryConfiguration
    void onlyAFailureBeforeTheLastElementCounts() {
        for (long bad : new long[] {10, 64, 4096, 50_000}) {
            PLongArray even = ENDLESS.filter(x -> x % 2 == 0).map(x -> x + 0 / (x - bad));
            assertThat(even.get(bad / 2 - 1)).isEqualTo(bad - 2);
            assertThatThrownBy(() -> even.get(bad / 2)).isInstanceOf(ArithmeticException.class);
            PLongArray sums = even.scan(0, (a, b) -> Math.max(a, b));
            assertThat(sums.get(bad / 2 - 1)).isEqualTo(bad - 2);
            assertThatThrownBy(() -> sums.get(bad / 2)).isInstanceOf(ArithmeticException.class);
        }
    }

    @InEveryConfiguration
    void aFlatMapTooLongToFinishCanBeSliced() {
        PLongArray counting = ENDLESS.flatMap(x -> PArray.range(0, x % 4)).map(x -> x + 1);
        assertThat(counting.slice(0, 7).toArray()).containsExactly(1, 1, 2, 1, 2, 3, 1);
        assertThat(counting.get(6 * 10_000 + 5)).isEqualTo(3);
        assertThat(ENDLESS.scan(0, Long::sum).flatMap(x -> PArray.of(x, -x)).get(20_001))
                .isEqualTo(-10_000 * 10_001 / 2);
    }

    @InEveryConfiguration
    void soCanAChainOfFlatMaps() {
        PLongArray chain = ENDLESS.flatMap(x -> PArray.of(x, x + 100))
                .filter(x -> x != 1)
                .flatMap(x -> PArray.of(x, -x))
                .flatMap(x -> PArray.replicate(1, x));
        assertThat(chain.slice(2, 8).toArray()).containsExactly(100, -100, 101, -101, 2, -2);
    }

    @InEveryConfiguration
    void aCancellationThatAFunctionThrowsIsAFailureLikeAnyOther() {
        PLongArray kept = ENDLESS.filter(x -> {
            if (x == 50_000) {
                throw new CancellationException("mine");
            }
            return true;
        });
        assertThat(kept.slice(0, 50_000).sum()).isEqualTo(50_000L * 49_999 / 2);
        assertThatThrownBy(() -> kept.get(50_000)).hasMessage("mine");
    }

    @InEveryConfiguration
    void onlyAFailureUpToTheLastRowCounts() {
        for (long bad : new long[] {1, 6, 5_000}) {
            PLongArray pairs = ENDLESS.flatMap(x -> PArray.of(x, x).map(y -> y + 0 / (y - bad)));
            assertThat(pairs.get(2 * bad - 1)).isEqualTo(bad - 1);
            assertThatThrownBy(() -> pairs.get(2 * bad)).isInstanceOf(ArithmeticException.class);
        }
    }

    @InEveryConfiguration
    void aSlicePastTheEndNamesTheWholeLength() {
        PLongArray even = PArray.range(0, 20_000).filter(x -> x % 2 == 0);
        assertThatThrownBy(() -> even.slice(0, 10_001).sum())
                .isInstanceOf(IndexOutOfBoundsException.class)
                .hasMessageContaining("length 10000");
    }

    @Test
    void itCallsAFunctionAtMostTwiceAsOftenAsItMust() {
        LongAdder calls = new LongAdder();
        PLongArray hundreds = ENDLESS.filter(x -> counted(calls, x) % 100 == 99);
        for (long count : new long[] {1, 3, 1000}) {
            assertThat(hundreds.slice(0, count).count()).isEqualTo(count);
            assertThat(calls.sumThenReset()).isBetween(100 * count, 200 * count);
        }
    }

    @Test
    void aFilterWithTwoReadersIsComputedOnce() {
        LongAdder calls = new LongAdder();
        PLongArray odd = PArray.range(0, 10_000).filter(x -> counted(calls, x) % 2 == 1);
        assertThat(odd.slice(0, 2).append(odd.slice(4998, 5000)).toArray()).containsExactly(1, 3, 9997, 9999);
        assertThat(calls.sum()).isEqualTo(10_000);
    }
}
