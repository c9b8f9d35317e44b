package dev.parray.fusion.sort;

import dev.parray.fusion.bulk.Column;
import dev.parray.fusion.exec.Observer;
import dev.parray.fusion.expr.Node;
import java.util.Arrays;

/** The operations that put numbers in order. Each returns a new plain Java array. */
public final class Sorting {
    /** Below this length the JDK's sort, which needs no keys and no scratch space, is faster. */
    private static final int SHORTEST_RADIX_SORT = 2048;

    private Sorting() {}

    /** The elements in the order of {@link Arrays#sort}. */
    public static Object sorted(Node numbers) {
        Column column = Column.ofKept(numbers);
        if (column.length() < SHORTEST_RADIX_SORT) {
            Observer.current().algorithm(column.length(), "Arrays.sort, on the calling thread");
            return sortShort(numbers.isPlainArray() ? column.copy().array() : column.array());
        }
        Column result = numbers.isPlainArray() ? column.newColumn(column.length()) : column;
        ValueSort sort = new ValueSort(column, result);
        Observer observer = Observer.current();
        observer.algorithm(column.length(), sort.sort());
        if (sort.tookRoom()) {
            observer.temporary("the buckets");
        }
        return result.array();
    }

    /** The index of each element, in sorted order; equal elements keep their order. */
    public static int[] sortedIndices(Node numbers) {
        Column column = Column.of(numbers);
        // The sort works with one copy of the numbers, which lazy ones have just become.
        IndexSort sort = new IndexSort(column, numbers.isPlainArray() ? column.newColumn(column.length()) : null);
        Observer observer = Observer.current();
        observer.algorithm(column.length(), sort.sort());
        if (numbers.isPlainArray()) {
            observer.temporary("the numbers, which are sorted beside their indices");
        }
        return sort.order;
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
