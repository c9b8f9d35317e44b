package dev.parray.fusion.sort;

import dev.parray.fusion.bulk.Column;
import dev.parray.fusion.jit.ir.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A stable sort, on one thread, of entries that fit a cache. Two counting passes order them by the leading bits of
 * their range. Those bits tell far more values apart than there are entries, so few ties are left to sort afterwards.
 * It keeps its arrays from one sort to the next.
 */
public final class LeafSort {
    private static final int LONGEST_INSERTION = 32;
    private static final int MOST_DIGIT_BITS = 12;

    /** How many more leading bits are ordered than it takes to number the entries. */
    private static final int SPARE_BITS = 7;

    /** Tables for each size of digit. */
    private final int[][] lows = new int[MOST_DIGIT_BITS + 1][];

    private final int[][] highs = new int[MOST_DIGIT_BITS + 1][];
    private @Nullable Entries lent;
    private @Nullable Entries scratch;
    private @Nullable Column lentNumbers;

    /** The number of bits in an unsigned value. */
    public static int bitsOf(long value) {
        return Long.SIZE - Long.numberOfLeadingZeros(value);
    }

    /** Room for the caller's entries, until the next call. */
    Entries entries(int length, boolean tracksIndices) {
        lent = withRoom(lent, length, tracksIndices);
        return lent;
    }

    /** The same for numbers, which have one type in all calls. */
    Column numbers(Type type, int length) {
        if (lentNumbers == null || lentNumbers.length() < length) {
            lentNumbers = Column.allocate(type, lentNumbers == null ? length : withSlack(length));
        }
        return lentNumbers.slice(0, length);
    }

    void sort(Entries entries, int from, int to) {
        if (to - from <= LONGEST_INSERTION) {
            entries.insertionSort(from, to);
            return;
        }
        KeyRange survey = KeyRange.of(entries.keys(), from, to);
        if (survey.isOrdered()) {
            return;
        }
        long least = survey.least();
        int rangeBits = bitsOf(survey.greatest() - least);
        int digitBits = Math.min(MOST_DIGIT_BITS, (Math.min(rangeBits, bitsOf(to - from) + SPARE_BITS) + 1) / 2);
        int shift = Math.max(0, rangeBits - 2 * digitBits);
        int[] low = zeros(lows, digitBits);
        int[] high = zeros(highs, digitBits);
        entries.count(from, to, least, shift, low, high);
        toCursors(low, high, from);
        scratch = withRoom(scratch, to - from, entries.indices() != null);
        entries.move(from, to, least, shift, low, scratch);
        scratch.move(0, to - from, least, shift + digitBits, high, entries);
        if (shift > 0) {
            sortTies(entries, from, to, least, shift);
        }
    }

    private static int[] zeros(int[][] tables, int bits) {
        if (tables[bits] == null) {
            tables[bits] = new int[1 << bits];
        } else {
            Arrays.fill(tables[bits], 0);
        }
        return tables[bits];
    }

    private static void toCursors(int[] low, int[] high, int firstOfHigh) {
        int nextLow = 0;
        int nextHigh = firstOfHigh;
        for (int digit = 0; digit < low.length; digit++) {
            int lowCount = low[digit];
            int highCount = high[digit];
            low[digit] = nextLow;
            high[digit] = nextHigh;
            nextLow += lowCount;
            nextHigh += highCount;
        }
    }

    /** Sorts each run of equal leading bits that is out of order. */
    private void sortTies(Entries entries, int from, int to, long least, int shift) {
        long[] keys = entries.keys();
        int end = KeyRange.nextDescent(keys, from + 1, to);
        while (end < to) {
            long leading = (keys[end] - least) >>> shift;
            int start = end - 1;
            while (start > from && (keys[start - 1] - least) >>> shift == leading) {
                start--;
            }
            while (end < to && (keys[end] - least) >>> shift == leading) {
                end++;
            }
            sort(entries, start, end);
            end = KeyRange.nextDescent(keys, end + 1, to);
        }
    }

    private static Entries withRoom(@Nullable Entries old, int length, boolean tracksIndices) {
        return old != null && old.keys().length >= length
                ? old
                : Entries.allocate(old == null ? length : withSlack(length), tracksIndices);
    }

    /** Buckets tend to be of about one length, so a little slack saves most new arrays. */
    private static int withSlack(int length) {
        return length + length / 4;
    }
}
