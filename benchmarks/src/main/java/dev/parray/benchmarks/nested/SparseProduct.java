package dev.parray.benchmarks.nested;

import static dev.parray.benchmarks.nested.Ragged.PARRAY;

import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.PIntArray;
import dev.parray.PNested;
import dev.parray.benchmarks.harness.Chunks;
import dev.parray.benchmarks.harness.Inputs;
import dev.parray.benchmarks.harness.Peer;
import dev.parray.benchmarks.harness.Trial;
import dev.parray.examples.arrays.SparseMatrix;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixSparseCSC;
import org.ejml.sparse.csc.mult.MatrixVectorMult_DSCC;

/** A sparse matrix in compressed rows, times a vector. */
final class SparseProduct {
    private final int[] offsets;
    private final int[] columns;
    private final double[] values;
    private final double[] x;
    private final int rows;

    private SparseProduct(int[] offsets, int[] columns, double[] values, int width) {
        this.offsets = offsets;
        this.columns = columns;
        this.values = values;
        this.x = IntStream.range(0, width).mapToDouble(j -> 1 + j % 7).toArray();
        this.rows = offsets.length - 1;
    }

    static SparseProduct of(SparseMatrix matrix) {
        return new SparseProduct(
                matrix.columns().offsets().mapToInt(Math::toIntExact).toArray(),
                matrix.columns().flatten().toArray(),
                matrix.values().flatten().toArray(),
                matrix.width());
    }

    static SparseProduct random(RowShape shape, int entries) {
        int width = entries / 20;
        return new SparseProduct(
                shape.offsets(entries), Inputs.ints(entries, 2, width), Inputs.doubles(entries, 1), width);
    }

    /** One pipeline over the rows, with another inside it. */
    Trial nestedIndices() {
        DMatrixSparseCSC transposed = transposedForEjml();
        return withBalancedLoop(() -> PArray.indices(rows)
                        .mapToDouble(r -> PArray.indices(offsets[r], offsets[r + 1])
                                .mapToDouble(j -> values[j] * x[columns[j]])
                                .sum())
                        .toArray())
                .add(
                        Ragged.NESTED_STREAMS,
                        () -> IntStream.range(0, rows)
                                .parallel()
                                .mapToDouble(r -> IntStream.range(offsets[r], offsets[r + 1])
                                        .mapToDouble(j -> values[j] * x[columns[j]])
                                        .reduce(0, Double::sum))
                                .toArray())
                .add(
                        Ragged.STREAM_OF_LOOPS,
                        () -> IntStream.range(0, rows)
                                .parallel()
                                .mapToDouble(r -> sum(offsets[r], offsets[r + 1]))
                                .toArray())
                .add(Peer.rival("EJML").warmingUp(200), () -> {
                    double[] y = new double[rows];
                    MatrixVectorMult_DSCC.mult(x, 0, transposed, y, 0);
                    return y;
                });
    }

    Trial gatherAndZip() {
        PDoubleArray vector = PArray.of(x);
        PNested<PIntArray> columnRows = PArray.of(columns).segmentByOffsets(offsets);
        PNested<PDoubleArray> valueRows = PArray.of(values).segmentByOffsets(offsets);
        return withBalancedLoop(() -> PArray.indices(rows)
                .mapToDouble(r -> vector.gather(columnRows.get(r))
                        .zipWith(valueRows.get(r), (a, b) -> a * b)
                        .sum())
                .toArray());
    }

    Trial segmentedProducts() {
        return withBalancedLoop(() -> PArray.indices(values.length)
                .mapToDouble(j -> values[j] * x[columns[j]])
                .segmentByOffsets(offsets)
                .mapToDouble(PDoubleArray::sum)
                .toArray());
    }

    private Trial withBalancedLoop(Supplier<double[]> parray) {
        return new Trial().add(PARRAY, parray).add(Peer.reference("Balanced loop"), this::balanced);
    }

    /** Shares out the entries, not the rows. A chunk's first row may have begun in an earlier one and is added last. */
    private double[] balanced() {
        double[] y = new double[rows];
        int grains = Math.ceilDiv(values.length, Chunks.GRAIN);
        int[] firstRows = new int[grains];
        double[] firstSums = new double[grains];
        Chunks.forEach(values.length, (seat, from, to) -> {
            int found = Arrays.binarySearch(offsets, from);
            int first = found >= 0 ? found : -found - 2;
            firstRows[from / Chunks.GRAIN] = first;
            firstSums[from / Chunks.GRAIN] = sum(from, Math.min(offsets[first + 1], to));
            for (int row = first + 1; offsets[row] < to; row++) {
                y[row] = sum(offsets[row], Math.min(offsets[row + 1], to));
            }
        });
        for (int grain = 0; grain < grains; grain++) {
            y[firstRows[grain]] += firstSums[grain];
        }
        return y;
    }

    private double sum(int from, int to) {
        double sum = 0;
        for (int j = from; j < to; j++) {
            sum += values[j] * x[columns[j]];
        }
        return sum;
    }

    /** EJML stores columns, and is fastest multiplying a row vector by the transpose, which has these very arrays. */
    private DMatrixSparseCSC transposedForEjml() {
        DMatrixSparseCSC transposed = new DMatrixSparseCSC(x.length, rows);
        transposed.col_idx = offsets;
        transposed.nz_rows = columns;
        transposed.nz_values = values;
        transposed.nz_length = values.length;
        return transposed;
    }
}
