package dev.parray.benchmarks.untuned;

import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.GT;

import dev.parray.benchmarks.harness.Chunks;
import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;

/** The jobs over rows with the Vector API. A row's last vector reads on into the next row, and is masked. */
final class HandRows {
    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;

    private HandRows() {}

    static long[] counts(int[] values, int[] offsets) {
        long[] counts = new long[offsets.length - 1];
        forRows(offsets, (_, first, last) -> {
            for (int row = first; row < last; row++) {
                counts[row] = count(values, offsets[row], offsets[row + 1]);
            }
        });
        return counts;
    }

    private static int count(int[] values, int from, int to) {
        if (to > values.length - INTS.length()) {
            return IntegerPipelines.countHigh(values, from, to);
        }
        int count = 0;
        int i = from;
        for (; to - i > INTS.length(); i += INTS.length()) {
            count += IntVector.fromArray(INTS, values, i).compare(GT, 700).trueCount();
        }
        long high = IntVector.fromArray(INTS, values, i).compare(GT, 700).toLong();
        return count + Long.bitCount(high & ((1L << (to - i)) - 1));
    }

    static double[] norms(double[] values, int[] offsets) {
        double[] norms = new double[offsets.length - 1];
        forRows(offsets, (_, first, last) -> {
            for (int row = first; row < last; row++) {
                norms[row] = norm(values, offsets[row], offsets[row + 1]);
            }
        });
        return norms;
    }

    private static double norm(double[] values, int from, int to) {
        if (to > values.length - DOUBLES.length()) {
            return FloatingPipelines.norm(values, from, to);
        }
        DoubleVector sums = DoubleVector.zero(DOUBLES);
        int i = from;
        for (; to - i > DOUBLES.length(); i += DOUBLES.length()) {
            DoubleVector x = DoubleVector.fromArray(DOUBLES, values, i);
            sums = x.fma(x, sums);
        }
        DoubleVector x = DoubleVector.fromArray(DOUBLES, values, i);
        return Math.sqrt(sums.add(x.mul(x), VectorMask.fromLong(DOUBLES, (1L << (to - i)) - 1))
                .reduceLanes(ADD));
    }

    /** Shares the rows out by their elements. Empty rows at either end may be skipped. */
    private static void forRows(int[] offsets, Chunks.Loop rows) {
        Chunks.forEach(
                offsets[offsets.length - 1],
                (seat, from, to) -> rows.run(seat, rowAt(offsets, from), rowAt(offsets, to)));
    }

    private static int rowAt(int[] offsets, int position) {
        int found = Arrays.binarySearch(offsets, position);
        return found < 0 ? ~found : found;
    }
}
