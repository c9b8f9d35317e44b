package dev.parray.algorithm;

/**
 * The steps of a stable counting partition. Each span first counts its elements per group, and afterwards moves
 * each to its group's cursor. Spans need no lock, because their places do not overlap.
 */
final class CountingPartition {
    private CountingPartition() {}

    /** Turns each span's counts into its cursors. Returns where each group starts, and then the total. */
    static int[] toCursors(int[][] counts) {
        int groups = counts[0].length;
        int[] starts = new int[groups + 1];
        int next = 0;
        for (int group = 0; group < groups; group++) {
            starts[group] = next;
            for (int[] span : counts) {
                int count = span[group];
                span[group] = next;
                next += count;
            }
        }
        starts[groups] = next;
        return starts;
    }

    /** Gives each key the next place in its group, which is {@code key >>> shift}. */
    static void advance(int[] keys, int first, int count, int shift, int[] cursors, int[] places) {
        for (int i = 0; i < count; i++) {
            places[i] = cursors[keys[first + i] >>> shift]++;
        }
    }
}
