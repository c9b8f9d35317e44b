package dev.parray.benchmarks.untuned;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.ByteOrder.nativeOrder;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.BIT_COUNT;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.ULT;
import static jdk.incubator.vector.VectorOperators.XOR;

import dev.parray.benchmarks.harness.Chunks;
import dev.parray.benchmarks.harness.Inputs;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/** The jobs over longs with the Vector API. They use what is known of the data's range. */
final class HandLongs {
    private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;

    /** A scan reads its input twice, so it goes in slabs that the cache holds. */
    private static final int SLAB = 16 * Chunks.GRAIN;

    private HandLongs() {}

    /** What is kept fits 16 bits, where a multiplication and a shift divide by 60. */
    static long minutes(long[] seconds) {
        return Chunks.sum(seconds.length, (from, to) -> {
            LongVector sums = LongVector.zero(LONGS);
            int i = from;
            for (; i <= to - LONGS.length(); i += LONGS.length()) {
                LongVector t = LongVector.fromArray(LONGS, seconds, i);
                sums = sums.add(t.mul(0x8889).lanewise(LSHR, 21), t.sub(21_600).compare(ULT, 64_800 - 21_600));
            }
            long sum = sums.reduceLanes(ADD);
            for (; i < to; i++) {
                sum += seconds[i] >= 21_600 && seconds[i] < 64_800 ? seconds[i] / 60 : 0;
            }
            return sum;
        });
    }

    static long commonBits(MemorySegment a, MemorySegment b, int n) {
        return Chunks.sum(n, (from, to) -> {
            LongVector counts = LongVector.zero(LONGS);
            int i = from;
            for (; i <= to - LONGS.length(); i += LONGS.length()) {
                long offset = (long) i * Long.BYTES;
                counts = counts.add(LongVector.fromMemorySegment(LONGS, a, offset, nativeOrder())
                        .and(LongVector.fromMemorySegment(LONGS, b, offset, nativeOrder()))
                        .lanewise(BIT_COUNT));
            }
            long count = counts.reduceLanes(ADD);
            for (; i < to; i++) {
                count += Long.bitCount(a.getAtIndex(JAVA_LONG, i) & b.getAtIndex(JAVA_LONG, i));
            }
            return count;
        });
    }

    /** {@link Inputs#bits}, with its first multiplication reduced to an addition. */
    static long generatedHashes(int n) {
        long gamma = 0x9E3779B97F4A7C15L;
        return Chunks.sum(n, (from, to) -> {
            LongVector states = LongVector.broadcast(LONGS, from + (3L << 40) + 1)
                    .addIndex(1)
                    .mul(gamma);
            LongVector counts = LongVector.zero(LONGS);
            int i = from;
            for (; i <= to - LONGS.length(); i += LONGS.length()) {
                LongVector z = states.lanewise(XOR, states.lanewise(LSHR, 30)).mul(0xBF58476D1CE4E5B9L);
                z = z.lanewise(XOR, z.lanewise(LSHR, 27)).mul(0x94D049BB133111EBL);
                counts = counts.add(1, z.lanewise(XOR, z.lanewise(LSHR, 31)).compare(ULT, 1L << 60));
                states = states.add(gamma * LONGS.length());
            }
            long count = counts.reduceLanes(ADD);
            for (; i < to; i++) {
                count += Inputs.bits(3, i) >>> 60 == 0 ? 1 : 0;
            }
            return count;
        });
    }

    /** The totals are vectorised. The running sum, one addition for each element, is scalar. */
    static long[] balances(long[] amounts, long[] balances) {
        for (int slab = 0; slab < amounts.length; slab += SLAB) {
            int first = slab;
            int length = Math.min(SLAB, amounts.length - first);
            long carried = first == 0 ? 0 : balances[first - 1];
            long[] before = Chunks.totalsBefore(length, (from, to) -> total(amounts, first + from, first + to));
            Chunks.forEach(length, (_, from, to) -> {
                long balance = carried + before[from / Chunks.GRAIN];
                for (int i = first + from; i < first + to; i++) {
                    balance += amounts[i] - 499;
                    balances[i] = balance;
                }
            });
        }
        return balances;
    }

    private static long total(long[] amounts, int from, int to) {
        LongVector sums = LongVector.zero(LONGS);
        int i = from;
        for (; i <= to - LONGS.length(); i += LONGS.length()) {
            sums = sums.add(LongVector.fromArray(LONGS, amounts, i));
        }
        long sum = sums.reduceLanes(ADD);
        for (; i < to; i++) {
            sum += amounts[i];
        }
        return sum - 499L * (to - from);
    }
}
