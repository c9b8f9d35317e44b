package dev.parray.benchmarks.untuned;

import static dev.parray.benchmarks.untuned.FloatingPipelines.BINS;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.nio.ByteOrder.nativeOrder;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.EXP;
import static jdk.incubator.vector.VectorOperators.LOG;
import static jdk.incubator.vector.VectorOperators.LSHR;

import dev.parray.benchmarks.harness.Chunks;
import dev.parray.benchmarks.harness.Totals;
import dev.parray.gang.Gang;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** The jobs over doubles with the Vector API. They add in any order. */
final class HandDoubles {
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = DOUBLES.length();
    private static final int BATCH = 512;

    private HandDoubles() {}

    static double deviation(MemorySegment values, int n) {
        return Chunks.merge(n, Double::sum, (from, to) -> {
            DoubleVector first = DoubleVector.zero(DOUBLES);
            DoubleVector second = first;
            int i = from;
            for (; i <= to - 2 * LANES; i += 2 * LANES) {
                DoubleVector x = load(values, i).sub(0.5);
                DoubleVector y = load(values, i + LANES).sub(0.5);
                first = first.add(x.mul(x));
                second = second.add(y.mul(y));
            }
            double sum = first.add(second).reduceLanes(ADD);
            for (; i < to; i++) {
                double x = values.getAtIndex(JAVA_DOUBLE, i) - 0.5;
                sum += x * x;
            }
            return sum;
        });
    }

    static double variation(double[] values) {
        return Chunks.merge(values.length - 1, Double::sum, (from, to) -> {
            DoubleVector sums = DoubleVector.zero(DOUBLES);
            int i = from;
            for (; i <= to - LANES; i += LANES) {
                sums = sums.add(load(values, i + 1).sub(load(values, i)).abs());
            }
            double sum = sums.reduceLanes(ADD);
            for (; i < to; i++) {
                sum += Math.abs(values[i + 1] - values[i]);
            }
            return sum;
        });
    }

    /** The vector functions may differ from {@link Math}'s in the last bit, which PArray allows only in fast math. */
    static double logLoss(double[] margins) {
        return Chunks.merge(margins.length, Double::sum, (from, to) -> {
            DoubleVector sums = DoubleVector.zero(DOUBLES);
            int i = from;
            for (; i <= to - LANES; i += LANES) {
                sums = sums.add(load(margins, i).neg().lanewise(EXP).add(1).lanewise(LOG));
            }
            double sum = sums.reduceLanes(ADD);
            for (; i < to; i++) {
                sum += Math.log(1 + Math.exp(-margins[i]));
            }
            return sum;
        });
    }

    /** Scalar loads into four sums, since a gather and its index checks are slower. */
    static double prices(double[] prices, int[] products, double[] quantities) {
        return Chunks.merge(products.length, Double::sum, (from, to) -> {
            double first = 0;
            double second = 0;
            double third = 0;
            double fourth = 0;
            int i = from;
            for (; i <= to - 4; i += 4) {
                first += prices[products[i]] * quantities[i];
                second += prices[products[i + 1]] * quantities[i + 1];
                third += prices[products[i + 2]] * quantities[i + 2];
                fourth += prices[products[i + 3]] * quantities[i + 3];
            }
            for (; i < to; i++) {
                first += prices[products[i]] * quantities[i];
            }
            return first + second + third + fourth;
        });
    }

    /** Finds a batch of bins with vectors, then counts them one by one. */
    static long[] spectrum(double[] values) {
        long[][] counts = new long[Gang.shared().threads()][];
        Chunks.forEach(values.length, (seat, from, to) -> {
            long[] own = counts[seat] == null ? new long[BINS] : counts[seat];
            counts[seat] = own;
            long[] bins = new long[BATCH];
            int i = from;
            for (; i <= to - BATCH; i += BATCH) {
                findBins(values, i, bins);
                for (long bin : bins) {
                    own[(int) bin & (BINS - 1)]++;
                }
            }
            for (; i < to; i++) {
                own[(int) (values[i] * values[i] * BINS)]++;
            }
        });
        long[] totals = new long[BINS];
        for (long[] own : counts) {
            if (own != null) {
                Totals.add(totals, own);
            }
        }
        return totals;
    }

    /** From 1 to 2, the leading bits of a double's fraction are its bin. This avoids Java's slow, saturating cast. */
    private static void findBins(double[] values, int from, long[] bins) {
        int shift = Double.PRECISION - 1 - Integer.numberOfTrailingZeros(BINS);
        for (int i = 0; i < BATCH; i += LANES) {
            DoubleVector x = load(values, from + i);
            x.mul(x).add(1).reinterpretAsLongs().lanewise(LSHR, shift).intoArray(bins, i);
        }
    }

    private static DoubleVector load(double[] values, int index) {
        return DoubleVector.fromArray(DOUBLES, values, index);
    }

    private static DoubleVector load(MemorySegment values, int index) {
        return DoubleVector.fromMemorySegment(DOUBLES, values, (long) index * Double.BYTES, nativeOrder());
    }
}
