package dev.parray.examples.arrays;

import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.PIntArray;
import dev.parray.PNested;

/**
 * A matrix as two nested arrays of the same shape: the columns and the values of each row's entries.
 *
 * @param width the number of columns
 */
public record SparseMatrix(int width, PNested<PIntArray> columns, PNested<PDoubleArray> values) {
    /** From entries in any order. Those that share a place add up. */
    public static SparseMatrix of(int height, int width, PIntArray rows, PIntArray columns, PDoubleArray values) {
        return new SparseMatrix(width, columns.groupBy(rows, height), values.groupBy(rows, height));
    }

    public int height() {
        return (int) columns.count();
    }

    public long entries() {
        return columns.flatten().count();
    }

    /** The product, lazily. The work is balanced however unequal the rows are. */
    public PDoubleArray times(PDoubleArray vector) {
        if (vector.count() != width) {
            throw new IllegalArgumentException("the matrix has " + width + " columns, the vector " + vector.count());
        }
        return PArray.indices(height())
                .mapToDouble(row -> Vectors.dot(values.get(row), vector.gather(columns.get(row))));
    }
}
