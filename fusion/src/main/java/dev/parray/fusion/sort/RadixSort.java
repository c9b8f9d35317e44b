package dev.parray.fusion.sort;

import dev.parray.fusion.bulk.Column;
import dev.parray.fusion.bulk.CountingPartition;
import dev.parray.fusion.bulk.Parallel;
import dev.parray.fusion.bulk.Spans;

/**
 * A parallel stable sort of numbers, by their {@link SortKeys}, in linear time. A subclass says what is moved.
 *
 * <p>It splits the range from the least key to the greatest into equal buckets, and hands those that fit a cache to
 * {@link LeafSort}. A bucket that is still too long is split again, over its own range, so skewed input costs at most
 * one more pass for every 6 bits of key. Keys exist only for a block or a leaf at a time.
 */
abstract class RadixSort {
    private static final int LONGEST_LEAF = 1 << 17;
    private static final int FEWEST_SPLIT_BITS = 5;
    private static final int MOST_SPLIT_BITS = 11;
    private static final int LEAF_BITS = 12;

    final Column input;
    final Spans spans;

    RadixSort(Column input) {
        this.input = input;
        this.spans = Spans.balanced(input.length(), 0);
    }

    /** Sorts all of a short input. */
    abstract void sortAsLeaf();

    /** Gives the result for an input that is in order. */
    abstract void keepOrder();

    /** Finds an array for the buckets, and returns the index at which they start in it. */
    abstract int prepareSplit();

    /** Moves a block of the input, or what stands for it, to its places in that array. */
    abstract void move(int from, int count, int[] places);

    /** Sorts a bucket that fits a cache. */
    abstract void sortLeaf(int from, int count, LeafSort leaves);

    /** Sorts a bucket that does not. */
    abstract void sortLong(int from, int count);

    /** Gives the result where bucket {@code b} has only the key {@code least + b}. */
    abstract void sortCounted(long least, int[][] cursors, int[] starts);

    /** Returns how it went about it, for a plan. */
    final String sort() {
        int length = input.length();
        if (Spans.isShort(length)) {
            sortAsLeaf();
            return "radix sort, on the calling thread";
        }
        KeyRange survey = KeyRange.of(input, spans);
        if (survey.isOrdered()) {
            keepOrder();
            return "finds in parallel that the input is in order already";
        }
        int bits = Math.clamp(LeafSort.bitsOf(length) - LEAF_BITS, FEWEST_SPLIT_BITS, MOST_SPLIT_BITS);
        int rangeBits = LeafSort.bitsOf(survey.greatest() - survey.least());
        int shift = Math.max(0, rangeBits - bits);
        int[][] cursors = count(survey.least(), shift, 1 << bits);
        int[] starts = CountingPartition.toCursors(cursors);
        if (shift == 0) {
            sortCounted(survey.least(), cursors, starts);
            return "counting sort, in parallel: finds the range, counts, and writes";
        }
        split(survey.least(), shift, cursors);
        Parallel.run(starts.length - 1, LeafSort::new, (leaves, bucket) -> {
            int count = starts[bucket + 1] - starts[bucket];
            if (count > LONGEST_LEAF) {
                sortLong(starts[bucket], count);
            } else if (count > 0) {
                sortLeaf(starts[bucket], count, leaves);
            }
        });
        return "radix sort, in parallel: finds the range, counts, splits into buckets, and sorts each";
    }

    private int[][] count(long least, int shift, int buckets) {
        int[][] tables = new int[spans.count()][];
        Parallel.run(tables.length, () -> new Digits(least, shift), (digits, span) -> {
            int[] counts = new int[buckets];
            tables[span] = counts;
            spans.forEachBlock(span, (from, count) -> {
                int[] block = digits.of(input, from, count);
                CountingPartition.count(block, 0, count, 0, counts);
            });
        });
        return tables;
    }

    final void split(long least, int shift, int[][] cursors) {
        int origin = prepareSplit();
        Parallel.run(cursors.length, () -> new Digits(least, shift), (digits, span) -> {
            int[] next = cursors[span];
            for (int bucket = 0; bucket < next.length; bucket++) {
                next[bucket] += origin;
            }
            spans.forEachBlock(span, (from, count) -> {
                int[] block = digits.of(input, from, count);
                CountingPartition.advance(block, 0, count, 0, next, block);
                move(from, count, block);
            });
        });
    }

    /** Numbers the buckets: an element's digit is {@code (key - least) >>> shift}. */
    private static final class Digits {
        private final long least;
        private final int shift;
        private final long[] keys = new long[Parallel.BLOCK];
        private final int[] digits = new int[Parallel.BLOCK];

        Digits(long least, int shift) {
            this.least = least;
            this.shift = shift;
        }

        /** The digits of a block, until the next call. */
        int[] of(Column column, int from, int count) {
            SortKeys.encode(column, from, count, keys);
            for (int i = 0; i < count; i++) {
                digits[i] = (int) ((keys[i] - least) >>> shift);
            }
            return digits;
        }
    }
}
