package dev.parray.algorithm;

import dev.parray.fusion.tree.Node;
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
            return sortShort(column.ownArray(numbers));
        }
        // The sort writes a position only once it has read it for the last time, or writes what was there.
        Object result = Column.isPlain(numbers) ? column.newArray(column.length()) : column.array();
        RadixSort.sort(
                column,
                false,
                (piece, from, to, rank, _) -> SortKeys.decode(piece.keys(), from, to - from, result, rank));
        return result;
    }

    /** The index of each element, in sorted order; equal elements keep their order. */
    public static int[] sortedIndices(Node numbers) {
        Column column = Column.of(numbers);
        int[] result = new int[column.length()];
        RadixSort.sort(
                column,
                true,
                (piece, from, to, rank, _) -> System.arraycopy(piece.trackedIndices(), from, result, rank, to - from));
        return result;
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
