package dev.parray.benchmarks.untuned;

import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.UMAX;
import static jdk.incubator.vector.VectorOperators.UMIN;
import static jdk.incubator.vector.VectorOperators.XOR;

import dev.parray.benchmarks.harness.Chunks;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/** The jobs over ints and bytes with the Vector API. They use what is known of the data's range. */
final class HandInts {
    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_PREFERRED;

    private HandInts() {}

    static long rareSquares(int[] values) {
        return Chunks.sumByGrain(values.length, (from, to) -> {
            IntVector sums = IntVector.zero(INTS);
            int i = from;
            for (; i <= to - INTS.length(); i += INTS.length()) {
                IntVector x = IntVector.fromArray(INTS, values, i);
                sums = sums.add(x.mul(x), x.lt(10));
            }
            int sum = sums.reduceLanes(ADD);
            for (; i < to; i++) {
                sum += values[i] < 10 ? values[i] * values[i] : 0;
            }
            return sum;
        });
    }

    static int fingerprint(int[] values) {
        return (int) Chunks.mergeLongs(values.length, (a, b) -> a ^ b, (from, to) -> {
            IntVector hashes = IntVector.zero(INTS);
            int i = from;
            for (; i <= to - INTS.length(); i += INTS.length()) {
                IntVector x = IntVector.fromArray(INTS, values, i);
                x = x.lanewise(XOR, x.lanewise(LSHR, 16)).mul(0x85EBCA6B);
                x = x.lanewise(XOR, x.lanewise(LSHR, 13)).mul(0xC2B2AE35);
                hashes = hashes.lanewise(XOR, x.lanewise(XOR, x.lanewise(LSHR, 16)));
            }
            int hash = hashes.reduceLanes(XOR);
            for (; i < to; i++) {
                hash ^= IntegerPipelines.mix(values[i]);
            }
            return hash;
        });
    }

    /** Subtracts in byte lanes, then adds up the four bytes of each int lane. */
    static long byteDistance(byte[] a, byte[] b) {
        return Chunks.sumByGrain(a.length, (from, to) -> {
            IntVector sums = IntVector.zero(INTS);
            int i = from;
            for (; i <= to - BYTES.length(); i += BYTES.length()) {
                ByteVector x = ByteVector.fromArray(BYTES, a, i);
                ByteVector y = ByteVector.fromArray(BYTES, b, i);
                IntVector gaps = x.lanewise(UMAX, y).sub(x.lanewise(UMIN, y)).reinterpretAsInts();
                IntVector pairs =
                        gaps.and(0x00FF00FF).add(gaps.lanewise(LSHR, 8).and(0x00FF00FF));
                sums = sums.add(pairs.and(0xFFFF).add(pairs.lanewise(LSHR, 16)));
            }
            int sum = sums.reduceLanes(ADD);
            for (; i < to; i++) {
                sum += IntegerPipelines.gap(a[i], b[i]);
            }
            return sum;
        });
    }

    static int[] clamp(int[] values, int[] clamped) {
        Chunks.forEach(values.length, (_, from, to) -> {
            int i = from;
            for (; i <= to - INTS.length(); i += INTS.length()) {
                IntVector.fromArray(INTS, values, i).max(100).min(900).intoArray(clamped, i);
            }
            for (; i < to; i++) {
                clamped[i] = Math.clamp(values[i], 100, 900);
            }
        });
        return clamped;
    }
}
