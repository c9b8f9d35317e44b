package dev.parray.benchmarks.pipelines;

import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.GE;
import static jdk.incubator.vector.VectorOperators.MAX;

import dev.parray.benchmarks.harness.Chunks;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;

/**
 * The pipelines as an expert would write them with the Vector API. They are free of PArray's promises: integer sums
 * wrap, and floating sums add in whatever order is fastest.
 */
public final class HandWritten {
    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;

    private HandWritten() {}

    static long evenSquares(long[] values, int from, int to) {
        LongVector sums = LongVector.zero(LONGS);
        int i = from;
        for (; i <= to - LONGS.length(); i += LONGS.length()) {
            LongVector x = LongVector.fromArray(LONGS, values, i);
            sums = sums.add(x.mul(x), x.and(1L).eq(0L));
        }
        return sums.reduceLanes(ADD) + Loops.evenSquares(values, i, to);
    }

    static long tripledEvens(int from, int to) {
        LongVector sums = LongVector.zero(LONGS);
        LongVector x = LongVector.broadcast(LONGS, from).addIndex(1);
        int i = from;
        for (; i <= to - LONGS.length(); i += LONGS.length()) {
            sums = sums.add(x.add(x).add(x), x.and(1L).eq(0L));
            x = x.add(LONGS.length());
        }
        return sums.reduceLanes(ADD) + Loops.tripledEvens(i, to);
    }

    static double dot(double[] a, double[] b, int from, int to) {
        DoubleVector first = DoubleVector.zero(DOUBLES);
        DoubleVector second = first;
        int lanes = DOUBLES.length();
        int i = from;
        for (; i <= to - 2 * lanes; i += 2 * lanes) {
            first = DoubleVector.fromArray(DOUBLES, a, i).fma(DoubleVector.fromArray(DOUBLES, b, i), first);
            second = DoubleVector.fromArray(DOUBLES, a, i + lanes)
                    .fma(DoubleVector.fromArray(DOUBLES, b, i + lanes), second);
        }
        return first.add(second).reduceLanes(ADD) + Loops.dot(a, b, i, to);
    }

    static double lengths(double[] xs, double[] ys, int from, int to) {
        DoubleVector sums = DoubleVector.zero(DOUBLES);
        int i = from;
        for (; i <= to - DOUBLES.length(); i += DOUBLES.length()) {
            DoubleVector x = DoubleVector.fromArray(DOUBLES, xs, i);
            DoubleVector y = DoubleVector.fromArray(DOUBLES, ys, i);
            sums = sums.add(x.fma(x, y.mul(y)).sqrt());
        }
        return sums.reduceLanes(ADD) + Loops.lengths(xs, ys, i, to);
    }

    static double largestGap(float[] a, float[] b, int from, int to) {
        FloatVector largest = FloatVector.zero(FLOATS);
        int i = from;
        for (; i <= to - FLOATS.length(); i += FLOATS.length()) {
            FloatVector gap = FloatVector.fromArray(FLOATS, a, i)
                    .sub(FloatVector.fromArray(FLOATS, b, i))
                    .abs();
            largest = largest.blend(gap, largest.lt(gap));
        }
        return Math.max(largest.reduceLanes(MAX), Loops.largestGap(a, b, i, to));
    }

    static void cubic(float[] values, float[] results, int from, int to) {
        int i = from;
        for (; i <= to - FLOATS.length(); i += FLOATS.length()) {
            FloatVector x = FloatVector.fromArray(FLOATS, values, i);
            x.mul(0.5f).add(2f).mul(x).sub(3f).mul(x).add(1f).intoArray(results, i);
        }
        Loops.cubic(values, results, i, to);
    }

    static int countBetween(int[] values, int low, int high, int from, int to) {
        int count = 0;
        int i = from;
        for (; i <= to - INTS.length(); i += INTS.length()) {
            IntVector x = IntVector.fromArray(INTS, values, i);
            count += x.compare(GE, low).and(x.lt(high)).trueCount();
        }
        return count + Loops.countBetween(values, low, high, i, to);
    }

    /** Keeps {@code [low, high)}: counts each grain's survivors, then writes them straight to their places. */
    public static int[] keepBetween(int[] values, int low, int high) {
        long[] starts = Chunks.totalsBefore(values.length, (from, to) -> countBetween(values, low, high, from, to));
        int[] kept = new int[(int) starts[starts.length - 1]];
        Chunks.forEach(values.length, (seat, from, to) -> {
            int next = (int) starts[from / Chunks.GRAIN];
            int end = (int) starts[Math.ceilDiv(to, Chunks.GRAIN)];
            int i = from;
            for (; next <= end - INTS.length(); i += INTS.length()) {
                IntVector x = IntVector.fromArray(INTS, values, i);
                VectorMask<Integer> keep = x.compare(GE, low).and(x.lt(high));
                x.compress(keep).intoArray(kept, next);
                next += keep.trueCount();
            }
            for (; next < end; i++) {
                kept[next] = values[i];
                next += values[i] >= low && values[i] < high ? 1 : 0;
            }
        });
        return kept;
    }
}
