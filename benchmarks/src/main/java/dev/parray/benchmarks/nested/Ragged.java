package dev.parray.benchmarks.nested;

import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.PNested;
import dev.parray.benchmarks.harness.Inputs;
import dev.parray.benchmarks.harness.Peer;
import dev.parray.benchmarks.harness.Trial;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Rows of doubles, and the jobs over them. */
final class Ragged {
    /** The JIT is busy with the rows' own pipelines before it gets to the nest. */
    static final Peer PARRAY = Peer.PARRAY.warmingUp(4000);

    /** A parallel stream over the rows, with a stream for each row. */
    static final Peer NESTED_STREAMS = Peer.rival("Nested streams");

    /** The strongest usual form: a parallel stream over the rows, with a plain loop for each row. */
    static final Peer STREAM_OF_LOOPS = Peer.rival("Stream of loops");

    private final double[] values;
    private final int[] offsets;
    private final PNested<PDoubleArray> rows;

    Ragged(RowShape shape, int n) {
        values = Inputs.doubles(n, 1);
        offsets = shape.offsets(n);
        rows = PArray.of(values).segmentByOffsets(offsets);
    }

    Trial filteredSum(double cut) {
        // A function that is looked up in a list cannot be fused into the loop over rows.
        List<ToDoubleFunction<PDoubleArray>> opaque =
                List.of(row -> row.filter(x -> x > cut).map(x -> x * x).sum());
        return new Trial()
                .add(
                        PARRAY,
                        () -> rows.mapToDouble(row ->
                                        row.filter(x -> x > cut).map(x -> x * x).sum())
                                .toArray())
                .add(
                        NESTED_STREAMS,
                        () -> eachRow()
                                .mapToDouble(r -> stream(r)
                                        .filter(x -> x > cut)
                                        .map(x -> x * x)
                                        .reduce(0, Double::sum))
                                .toArray())
                .add(
                        STREAM_OF_LOOPS,
                        () -> eachRow()
                                .mapToDouble(r -> {
                                    double sum = 0;
                                    for (int j = offsets[r]; j < offsets[r + 1]; j++) {
                                        if (values[j] > cut) {
                                            sum += values[j] * values[j];
                                        }
                                    }
                                    return sum;
                                })
                                .toArray())
                .add(
                        PARRAY.named("PArray, row by row"),
                        () -> rows.mapToDouble(row -> opaque.getFirst().applyAsDouble(row))
                                .toArray());
    }

    Trial max() {
        return new Trial()
                .add(PARRAY, () -> rows.mapToDouble(row -> row.max().orElse(0)).toArray())
                .add(
                        NESTED_STREAMS,
                        () -> eachRow()
                                .mapToDouble(r -> stream(r).max().orElse(0))
                                .toArray())
                .add(
                        STREAM_OF_LOOPS,
                        () -> eachRow()
                                .mapToDouble(r -> {
                                    double max = offsets[r] == offsets[r + 1] ? 0 : Double.NEGATIVE_INFINITY;
                                    for (int j = offsets[r]; j < offsets[r + 1]; j++) {
                                        max = Math.max(max, values[j]);
                                    }
                                    return max;
                                })
                                .toArray());
    }

    /** Bound by arithmetic, not memory, so it shows how evenly the rows are shared. */
    Trial sumOfSines() {
        Supplier<double[]> parray =
                () -> rows.mapToDouble(row -> row.map(Math::sin).sum()).toArray();
        return new Trial()
                .add(PARRAY, parray)
                .add(
                        STREAM_OF_LOOPS,
                        () -> eachRow()
                                .mapToDouble(r -> {
                                    double sum = 0;
                                    for (int j = offsets[r]; j < offsets[r + 1]; j++) {
                                        sum += Math.sin(values[j]);
                                    }
                                    return sum;
                                })
                                .toArray())
                .add(PARRAY.named("PArray, 1 thread").withOption("-Dparray.threads=1"), parray);
    }

    Trial centre() {
        return new Trial()
                .add(
                        PARRAY,
                        () -> rows.map(row -> {
                                    double mean = row.sum() / row.count();
                                    return row.map(x -> x - mean);
                                })
                                .flatten()
                                .toArray())
                .add(
                        NESTED_STREAMS,
                        () -> join(r -> {
                            double mean = stream(r).average().orElse(0);
                            return stream(r).map(x -> x - mean);
                        }))
                .add(STREAM_OF_LOOPS, () -> {
                    double[] centred = new double[values.length];
                    eachRow().forEach(r -> {
                        double sum = 0;
                        for (int j = offsets[r]; j < offsets[r + 1]; j++) {
                            sum += values[j];
                        }
                        double mean = sum / (offsets[r + 1] - offsets[r]);
                        for (int j = offsets[r]; j < offsets[r + 1]; j++) {
                            centred[j] = values[j] - mean;
                        }
                    });
                    return centred;
                });
    }

    Trial scan() {
        return new Trial()
                .add(
                        PARRAY,
                        () -> rows.map(row -> row.scan(0, Double::sum))
                                .flatten()
                                .toArray())
                .add(STREAM_OF_LOOPS, () -> {
                    double[] sums = new double[values.length];
                    eachRow().forEach(r -> {
                        double sum = 0;
                        for (int j = offsets[r]; j < offsets[r + 1]; j++) {
                            sum += values[j];
                            sums[j] = sum;
                        }
                    });
                    return sums;
                });
    }

    Trial filter(double cut) {
        return new Trial()
                .add(PARRAY, () -> rows.map(row -> row.filter(x -> x > cut)).materialize())
                .add(
                        NESTED_STREAMS,
                        () -> eachRow()
                                .mapToObj(r -> stream(r).filter(x -> x > cut).toArray())
                                .toArray())
                .add(
                        STREAM_OF_LOOPS,
                        () -> eachRow()
                                .mapToObj(r -> {
                                    double[] kept = new double[offsets[r + 1] - offsets[r]];
                                    int count = 0;
                                    for (int j = offsets[r]; j < offsets[r + 1]; j++) {
                                        if (values[j] > cut) {
                                            kept[count++] = values[j];
                                        }
                                    }
                                    return Arrays.copyOf(kept, count);
                                })
                                .toArray());
    }

    private IntStream eachRow() {
        return IntStream.range(0, offsets.length - 1).parallel();
    }

    private DoubleStream stream(int row) {
        return Arrays.stream(values, offsets[row], offsets[row + 1]);
    }

    private double[] join(IntFunction<DoubleStream> row) {
        return eachRow().mapToObj(row).flatMapToDouble(Function.identity()).toArray();
    }
}
