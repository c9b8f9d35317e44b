package dev.parray.algorithm;

import org.jspecify.annotations.Nullable;

/**
 * A stable sort, on one thread, of entries that fit a cache. Two counting passes order them by the leading bits of
 * their range. Those bits tell far more values apart than there are entries, so few ties are left to sort afterwards.
 */
final class LeafSort {
    private static final int LONGEST_INSERTION = 32;
    private static final int MOST_DIGIT_BITS = 12;

    /** How many more leading bits are ordered than it takes to number the entries. */
    private static final int SPARE_BITS = 7;

    private @Nullable Entries scratch;

    /** The number of bits in an unsigned value. */
    static int bitsOf(long value) {
        return Long.SIZE - Long.numberOfLeadingZeros(value);
    }

    void sort(Entries entries, int from, int to) {
        if (to - from <= LONGEST_INSERTION) {
            entries.insertionSort(from, to);
            return;
        }
        long[] keys = entries.keys();
        long least = keys[from];
        long greatest = least;
        for (int i = from; i < to; i++) {
            least = Math.min(least, keys[i]);
            greatest = Math.max(greatest, keys[i]);
        }
        int rangeBits = bitsOf(greatest - least);
        if (rangeBits == 0) {
            return;
        }
        int digitBits = Math.min(MOST_DIGIT_BITS, (Math.min(rangeBits, bitsOf(to - from) + SPARE_BITS) + 1) / 2);
        int shift = Math.max(0, rangeBits - 2 * digitBits);
        Entries spare = scratch(to - from, entries.indices() != null);
        pass(entries, from, to, least, shift, digitBits, spare, 0);
        pass(spare, 0, to - from, least, shift + digitBits, digitBits, entries, from);
        if (shift > 0) {
            sortTies(entries, from, to, least, shift);
        }
    }

    private static void pass(
            Entries source, int from, int to, long least, int shift, int bits, Entries target, int at) {
        int[] cursors = new int[1 << bits];
        source.count(from, to, least, shift, cursors);
        int next = at;
        for (int digit = 0; digit < cursors.length; digit++) {
            int count = cursors[digit];
            cursors[digit] = next;
            next += count;
        }
        source.move(from, to, least, shift, cursors, target);
    }

    /** Sorts each run of equal leading bits that is out of order. */
    private void sortTies(Entries entries, int from, int to, long least, int shift) {
        long[] keys = entries.keys();
        for (int end = nextDescent(keys, from + 1, to); end < to; end = nextDescent(keys, end + 1, to)) {
            long leading = (keys[end] - least) >>> shift;
            int start = end - 1;
            while (start > from && (keys[start - 1] - least) >>> shift == leading) {
                start--;
            }
            while (end < to && (keys[end] - least) >>> shift == leading) {
                end++;
            }
            sort(entries, start, end);
        }
    }

    private static int nextDescent(long[] keys, int from, int to) {
        for (int i = from; i < to; i++) {
            if (keys[i] < keys[i - 1]) {
                return i;
            }
        }
        return to;
    }

    private Entries scratch(int length, boolean tracksIndices) {
        if (scratch == null || scratch.keys().length < length) {
            scratch = Entries.allocate(scratch == null ? length : 2 * length, tracksIndices);
        }
        return scratch;
    }
}
