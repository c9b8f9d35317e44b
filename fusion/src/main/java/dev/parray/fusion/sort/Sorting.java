package dev.parray.fusion.sort;

import dev.parray.fusion.bulk.Column;
import dev.parray.fusion.expr.Node;
import java.util.Arrays;

/** The operations that put numbers in order. Each returns a new plain Java array. */
public final class Sorting {
    /** Below this length the JDK's sort, which needs no keys and no scratch space, is faster. */
    private static final int SHORTEST_RADIX_SORT = 2048;

    private Sorting() {}

    /** The elements in the order of {@link Arrays#sort}. */
    public static Object sorted(Node numbers) {
        Column column = Column.of(numbers);
        if (column.length() < SHORTEST_RADIX_SORT) {
            return sortShort(numbers.isPlainArray() ? column.copy().array() : column.array());
        }
        Column result = numbers.isPlainArray() ? column.newColumn(column.length()) : column;
        new ValueSort(column, result).sort();
        return result.array();
    }

    /** The index of each element, in sorted order; equal elements keep their order. */
    public static int[] sortedIndices(Node numbers) {
        Column column = Column.of(numbers);
        // The sort works with one copy of the numbers, which lazy ones have just become.
        return IndexSort.order(column, numbers.isPlainArray() ? column.newColumn(column.length()) : null);
    }

    private static Object sortShort(Object array) {
        if (array instanceof int[] ints) {
            Arrays.sort(ints);
        } else if (array instanceof long[] longs) {
            Arrays.sort(longs);
        } else if (array instanceof float[] floats) {
            Arrays.sort(floats);
        } else {
            Arrays.sort((double[]) array);
        }
        return array;
    }
}
