package dev.parray.fusion.bulk;

/**
 * The steps of a stable counting partition. Each span first counts its elements per group, and afterwards moves
 * each to its group's cursor. Spans need no lock, because their places do not overlap.
 */
public final class CountingPartition {
    private CountingPartition() {}

    /** Counts each key in its group, which is {@code key >>> shift}. One with no group fails the JVM's index check. */
    public static void count(int[] keys, int first, int count, int shift, int[] counts) {
        if (counts.length == 2 && countTwo(keys, first, count, shift, counts)) {
            return;
        }
        for (int i = first; i < first + count; i++) {
            counts[keys[i] >>> shift]++;
        }
    }

    /** In memory, each update of one of two counters would wait for the last. False if a key has no group. */
    private static boolean countTwo(int[] keys, int first, int count, int shift, int[] counts) {
        int ones = 0;
        int anyBits = 0;
        for (int i = first; i < first + count; i++) {
            ones += keys[i] >>> shift;
            anyBits |= keys[i] >>> shift;
        }
        if (anyBits >>> 1 != 0) {
            return false;
        }
        counts[0] += count - ones;
        counts[1] += ones;
        return true;
    }

    /** Turns each span's counts into its cursors. Returns where each group starts, and then the total. */
    public static int[] toCursors(int[]... counts) {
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

    /** Gives each key, which has been counted, the next place in its group. */
    public static void advance(int[] keys, int first, int count, int shift, int[] cursors, int[] places) {
        if (cursors.length == 2) {
            advanceTwo(keys, first, count, shift, cursors, places);
            return;
        }
        for (int i = 0; i < count; i++) {
            places[i] = cursors[keys[first + i] >>> shift]++;
        }
    }

    private static void advanceTwo(int[] keys, int first, int count, int shift, int[] cursors, int[] places) {
        int zero = cursors[0];
        int one = cursors[1];
        for (int i = 0; i < count; i++) {
            int group = keys[first + i] >>> shift;
            places[i] = zero + (-group & (one - zero));
            one += group;
            zero += 1 - group;
        }
        cursors[0] = zero;
        cursors[1] = one;
    }
}
