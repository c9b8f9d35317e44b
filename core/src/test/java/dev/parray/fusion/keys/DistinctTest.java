package dev.parray.fusion.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import com.sun.management.ThreadMXBean;
import dev.parray.GangSizes;
import dev.parray.PArray;
import dev.parray.Threads;
import dev.parray.fusion.bulk.Parallel;
import java.lang.management.ManagementFactory;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The bitmap, the hash table and the sort give the same answer, wherever one takes over from another. */
class DistinctTest {
    private static final long INVERSE = BigInteger.valueOf(KeyTable.MULTIPLIER)
            .modInverse(BigInteger.ONE.shiftLeft(Long.SIZE))
            .longValue();

    private final SplittableRandom random = new SplittableRandom(4);

    private static void check(int length, IntToLongFunction rule) {
        long[] values = IntStream.range(0, length).mapToLong(rule).toArray();
        long[] expected = Arrays.stream(values).distinct().toArray();
        long[] even = Arrays.stream(expected).filter(x -> x % 2 == 0).toArray();
        GangSizes.onEach(() -> {
            assertArrayEquals(expected, PArray.of(values).distinct().toArray());
            assertArrayEquals(
                    even, PArray.of(values).filter(x -> x % 2 == 0).distinct().toArray());
        });
    }

    private static long withHash(long hash) {
        return hash * INVERSE + KeyTable.ORIGIN;
    }

    @Test
    void aNarrowRangeThatGrowsEitherWay() {
        check(100_000, i -> random.nextInt(-i - 1, i + 1));
        check(100_000, i -> Long.MAX_VALUE - 50_000 + random.nextInt(i / 2 + 2));
        check(100_000, i -> Long.MIN_VALUE + 50_000 - random.nextInt(i / 2 + 2));
    }

    @Test
    void memoryDoesNotGrowWithTheThreads() {
        int length = 1 << 19;
        int[] values = random.ints(length, 0, 1000).map(x -> x * 16_000).toArray();
        int[] expected = Arrays.stream(values).distinct().toArray();
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Threads.onGangOf(32, () -> {
            assertArrayEquals(expected, PArray.of(values).distinct().toArray());
            long before = threads.getTotalThreadAllocatedBytes();
            var _ = PArray.of(values).distinct();
            assertThat(threads.getTotalThreadAllocatedBytes() - before).isLessThan(10L * Integer.BYTES * length);
        });
    }

    @Test
    void anOutlierAfterANarrowRange() {
        check(100_000, i -> i == 70_000 ? Long.MIN_VALUE : random.nextInt(30_000));
    }

    @Test
    void aFilterThatKeepsNothing() {
        check(100_000, _ -> 1);
    }

    @Test
    void moreValuesThanTheTableHolds() {
        check(700_000, _ -> random.nextLong(2_000_000) << 30);
    }

    @Test
    void keysThatAllCollide() {
        check(100_000, _ -> withHash(random.nextInt(3)));
        check(100_000, _ -> withHash(random.nextInt(50_000)));
    }

    @Test
    void theTableGivesUpRatherThanTakeQuadraticTime() {
        long[] keys = IntStream.range(0, Parallel.BLOCK)
                .mapToLong(DistinctTest::withHash)
                .toArray();
        assertThat(new KeyTable(keys.length).addAll(keys, keys.length, new int[keys.length]))
                .isEqualTo(FirstOccurrences.KeySet.REFUSED);
    }
}
