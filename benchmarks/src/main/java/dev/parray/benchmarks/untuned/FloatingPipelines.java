package dev.parray.benchmarks.untuned;

import static dev.parray.benchmarks.untuned.Pipeline.filling;
import static dev.parray.benchmarks.untuned.Pipeline.indices;
import static dev.parray.benchmarks.untuned.Pipeline.mode;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.PNested;
import dev.parray.benchmarks.harness.Inputs;
import dev.parray.benchmarks.harness.Totals;
import dev.parray.benchmarks.nested.RowShape;
import dev.parray.benchmarks.untuned.Pipeline.Ways;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;

/** The jobs over floats and doubles. */
final class FloatingPipelines {
    static final int BINS = 64;
    private static final int TABLE_LENGTH = 4096;

    private FloatingPipelines() {}

    static List<Pipeline> all() {
        return List.of(
                new Pipeline("blend", "float: blend into an array", 12, FloatingPipelines::blend),
                new Pipeline("hinge", "float: hinge, square, sum", 4, FloatingPipelines::hinge),
                new Pipeline("peak", "float, off-heap: argMax", 4, FloatingPipelines::peak),
                new Pipeline("outliers", "float: keep 1%, to array", 4, FloatingPipelines::outliers),
                new Pipeline("deviation", "double, off-heap: squared deviations", 8, FloatingPipelines::deviation),
                new Pipeline("variation", "double: differences of neighbours", 8, FloatingPipelines::variation),
                new Pipeline("log_loss", "double: log and exp, sum", 8, FloatingPipelines::logLoss),
                new Pipeline("prices", "double: look up, multiply, sum", 12, FloatingPipelines::prices),
                new Pipeline("spectrum", "double: square, histogram", 8, FloatingPipelines::spectrum),
                new Pipeline("row_norms", "double rows of 20: norms", 8, FloatingPipelines::rowNorms, 4));
    }

    private static Ways blend(int n) {
        float[] a = Inputs.floats(n, 1);
        float[] b = Inputs.floats(n, 2);
        float[] blended = new float[n];
        return new Ways(
                () -> filling(
                        blended,
                        () -> PArray.of(a)
                                .zipWith(PArray.of(b), (x, y) -> 0.25f * x + 0.75f * y)
                                .into(blended)),
                parallel -> filling(
                        blended, () -> indices(parallel, n).forEach(i -> blended[i] = 0.25f * a[i] + 0.75f * b[i])),
                () -> HandFloats.blend(a, b, blended));
    }

    static float squaredHinge(float x) {
        float excess = x > 0.5f ? x - 0.5f : 0;
        return excess * excess;
    }

    private static Ways hinge(int n) {
        float[] values = Inputs.floats(n, 1);
        return new Ways(
                () -> PArray.of(values).map(FloatingPipelines::squaredHinge).sum(),
                parallel -> indices(parallel, n)
                        .mapToDouble(i -> squaredHinge(values[i]))
                        .reduce(0, Double::sum),
                () -> HandFloats.hinge(values));
    }

    private static Ways peak(int n) {
        MemorySegment values = Inputs.offHeap(MemorySegment.ofArray(Inputs.floats(n, 1)));
        return new Ways(
                () -> PArray.ofFloats(values).argMax().orElseThrow(),
                parallel -> indices(parallel, n)
                        .reduce((i, j) -> values.getAtIndex(JAVA_FLOAT, j) > values.getAtIndex(JAVA_FLOAT, i) ? j : i)
                        .orElseThrow(),
                () -> HandFloats.peak(values, n));
    }

    private static Ways outliers(int n) {
        float[] values = Inputs.floats(n, 1);
        return new Ways(
                () -> PArray.of(values).filter(x -> x > 0.99f).toArray(),
                parallel -> indices(parallel, n)
                        .mapToDouble(i -> values[i])
                        .filter(x -> x > 0.99f)
                        .toArray(),
                () -> HandFloats.outliers(values));
    }

    private static Ways deviation(int n) {
        MemorySegment values = Inputs.offHeap(MemorySegment.ofArray(Inputs.doubles(n, 1)));
        return new Ways(
                () -> PArray.ofDoubles(values).map(x -> x - 0.5).map(x -> x * x).sum(),
                parallel -> indices(parallel, n)
                        .mapToDouble(i -> values.getAtIndex(JAVA_DOUBLE, i) - 0.5)
                        .map(x -> x * x)
                        .reduce(0, Double::sum),
                () -> HandDoubles.deviation(values, n));
    }

    private static Ways variation(int n) {
        double[] values = Inputs.doubles(n, 1);
        return new Ways(
                () -> PArray.indices(n - 1)
                        .mapToDouble(i -> Math.abs(values[i + 1] - values[i]))
                        .sum(),
                parallel -> indices(parallel, n - 1)
                        .mapToDouble(i -> Math.abs(values[i + 1] - values[i]))
                        .reduce(0, Double::sum),
                () -> HandDoubles.variation(values));
    }

    private static Ways logLoss(int n) {
        double[] margins = Inputs.doubles(n, 1);
        return new Ways(
                () -> PArray.of(margins).map(x -> Math.log(1 + Math.exp(-x))).sum(),
                parallel -> mode(parallel, Arrays.stream(margins))
                        .map(x -> Math.log(1 + Math.exp(-x)))
                        .reduce(0, Double::sum),
                () -> HandDoubles.logLoss(margins));
    }

    private static Ways prices(int n) {
        double[] quantities = Inputs.doubles(n, 1);
        double[] prices = Inputs.doubles(TABLE_LENGTH, 2);
        int[] products = Inputs.ints(n, 3, TABLE_LENGTH);
        return new Ways(
                () -> PArray.of(prices)
                        .gather(PArray.of(products))
                        .zipWith(PArray.of(quantities), (p, q) -> p * q)
                        .sum(),
                parallel -> indices(parallel, n)
                        .mapToDouble(i -> prices[products[i]] * quantities[i])
                        .reduce(0, Double::sum),
                () -> HandDoubles.prices(prices, products, quantities));
    }

    private static Ways spectrum(int n) {
        double[] values = Inputs.doubles(n, 1);
        return new Ways(
                () -> PArray.of(values).map(x -> x * x).histogram(0, 1, BINS),
                parallel -> mode(parallel, Arrays.stream(values))
                        .collect(() -> new long[BINS], (counts, x) -> counts[(int) (x * x * BINS)]++, Totals::add),
                () -> HandDoubles.spectrum(values));
    }

    static double norm(double[] values, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += values[i] * values[i];
        }
        return Math.sqrt(sum);
    }

    private static Ways rowNorms(int n) {
        double[] values = Inputs.doubles(n, 1);
        int[] offsets = RowShape.MEAN_20.offsets(n);
        PNested<PDoubleArray> rows = PArray.of(values).segmentByOffsets(offsets);
        return new Ways(
                () -> rows.mapToDouble(row -> Math.sqrt(row.map(x -> x * x).sum()))
                        .toArray(),
                parallel -> indices(parallel, offsets.length - 1)
                        .mapToDouble(r -> norm(values, offsets[r], offsets[r + 1]))
                        .toArray(),
                () -> HandRows.norms(values, offsets));
    }
}
