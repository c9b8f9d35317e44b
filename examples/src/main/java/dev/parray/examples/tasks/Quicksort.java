package dev.parray.examples.tasks;

import dev.parray.task.Par;
import java.util.concurrent.ThreadLocalRandom;

/** Partitions in place and sorts both sides side by side: fork-join on disjoint parts of one array. */
public final class Quicksort {
    private Quicksort() {}

    public static void sort(int[] values) {
        sort(values, 0, values.length);
    }

    private static void sort(int[] values, int from, int to) {
        if (to - from > 1) {
            int split = partition(values, from, to);
            Par.run(() -> sort(values, from, split), () -> sort(values, split, to));
        }
    }

    /** Hoare's scheme, which halves a run of equal values. With a random pivot no input makes the recursion deep. */
    private static int partition(int[] values, int from, int to) {
        swap(values, from, ThreadLocalRandom.current().nextInt(from, to));
        int pivot = values[from];
        int low = from - 1;
        int high = to;
        while (true) {
            do {
                low++;
            } while (values[low] < pivot);
            do {
                high--;
            } while (values[high] > pivot);
            if (low >= high) {
                return high + 1;
            }
            swap(values, low, high);
        }
    }

    private static void swap(int[] values, int first, int second) {
        int kept = values[first];
        values[first] = values[second];
        values[second] = kept;
    }
}
