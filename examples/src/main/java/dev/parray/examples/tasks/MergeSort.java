package dev.parray.examples.tasks;

import dev.parray.task.Par;

/** Sorts the two halves side by side and merges them: fork-join with a result. */
public final class MergeSort {
    private MergeSort() {}

    /** Returns a sorted copy. */
    public static int[] sorted(int[] values) {
        return values.length == 0 ? new int[0] : sorted(values, 0, values.length);
    }

    private static int[] sorted(int[] values, int from, int to) {
        if (to - from == 1) {
            return new int[] {values[from]};
        }
        int middle = (from + to) >>> 1;
        return Par.both(() -> sorted(values, from, middle), () -> sorted(values, middle, to), MergeSort::merge);
    }

    private static int[] merge(int[] left, int[] right) {
        int[] merged = new int[left.length + right.length];
        int fromLeft = 0;
        int fromRight = 0;
        for (int index = 0; index < merged.length; index++) {
            boolean takeLeft =
                    fromRight == right.length || (fromLeft < left.length && left[fromLeft] <= right[fromRight]);
            merged[index] = takeLeft ? left[fromLeft++] : right[fromRight++];
        }
        return merged;
    }
}
