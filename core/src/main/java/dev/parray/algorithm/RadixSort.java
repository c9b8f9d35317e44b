package dev.parray.algorithm;

import dev.parray.fusion.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * A parallel stable sort of numbers, by their {@link SortKeys}, in linear time.
 *
 * <p>It splits the range from the least key to the greatest into equal buckets, and hands those that fit a cache to
 * {@link LeafSort}. A bucket that is still too long is split again, over its own range, so skewed input costs at most
 * one more pass for every 8 bits of key. Input that is in order already is only read.
 */
final class RadixSort {
    private static final int LONGEST_LEAF = 1 << 17;
    private static final int FEWEST_SPLIT_BITS = 8;
    private static final int MOST_SPLIT_BITS = 11;
    private static final int LEAF_BITS = 12;

    /** Receives the sorted elements in pieces, on any thread and in any order. */
    interface Output {
        /**
         * Takes the elements of {@code piece} from {@code from} up to {@code to}, which belong at {@code rank} onwards.
         *
         * @param continuesRun whether the first has the same key as the element ranked before it
         */
        void accept(Entries piece, int from, int to, int rank, boolean continuesRun);
    }

    private final Column input;
    private final boolean tracksIndices;

    /** The original index of each element of the input's array, or null if the input is the original. */
    private final int @Nullable [] origins;

    private final int firstRank;
    private final Output output;
    private final Spans spans;

    private RadixSort(Column input, boolean tracksIndices, int @Nullable [] origins, int firstRank, Output output) {
        this.input = input;
        this.tracksIndices = tracksIndices;
        this.origins = origins;
        this.firstRank = firstRank;
        this.output = output;
        this.spans = Spans.balanced(input.length(), 0);
    }

    static void sort(Column input, boolean tracksIndices, Output output) {
        new RadixSort(input, tracksIndices, null, 0, output).sort();
    }

    private void sort() {
        int length = input.length();
        if (length < 2 * Parallel.SHORTEST_SPAN) {
            Entries all = Entries.allocate(length, tracksIndices);
            read(0, length, all);
            new LeafSort().sort(all, 0, length);
            output.accept(all, 0, length, firstRank, false);
            return;
        }
        Survey survey = survey();
        if (survey.ordered) {
            Parallel.run(spans.count(), this::passOn);
            return;
        }
        int splitBits = Math.clamp(LeafSort.bitsOf(length) - LEAF_BITS, FEWEST_SPLIT_BITS, MOST_SPLIT_BITS);
        int shift = Math.max(0, LeafSort.bitsOf(survey.greatest - survey.least) - splitBits);
        Entries split = Entries.allocate(length, tracksIndices);
        int[] starts = split(survey.least, shift, 1 << splitBits, split);
        sortBuckets(split, starts);
    }

    private void read(int from, int count, Entries block) {
        SortKeys.encode(input, from, count, block.keys());
        int[] indices = block.indices();
        if (indices != null && origins != null) {
            System.arraycopy(origins, input.start() + from, indices, 0, count);
        } else if (indices != null) {
            for (int i = 0; i < count; i++) {
                indices[i] = from + i;
            }
        }
    }

    private long keyAt(int index) {
        long[] key = new long[1];
        SortKeys.encode(input, index, 1, key);
        return key[0];
    }

    private Survey survey() {
        Survey[] parts = new Survey[spans.count()];
        Parallel.run(parts.length, span -> {
            Survey part = new Survey(keyAt((int) Math.max(0, span * spans.width() - 1)));
            long[] keys = new long[Parallel.BLOCK];
            spans.forEachBlock(span, (from, count) -> {
                SortKeys.encode(input, from, count, keys);
                part.add(keys, count);
            });
            parts[span] = part;
        });
        Survey whole = parts[0];
        for (Survey part : parts) {
            whole.least = Math.min(whole.least, part.least);
            whole.greatest = Math.max(whole.greatest, part.greatest);
            whole.ordered &= part.ordered;
        }
        return whole;
    }

    private void passOn(int span) {
        Entries block = Entries.allocate(Parallel.BLOCK, tracksIndices);
        spans.forEachBlock(span, (from, count) -> {
            read(from, count, block);
            output.accept(block, 0, count, firstRank + from, from > 0 && keyAt(from - 1) == block.keys()[0]);
        });
    }

    private int[] split(long least, int shift, int buckets, Entries target) {
        int[][] tables = new int[spans.count()][];
        Entries[] blocks = new Entries[tables.length];
        Parallel.run(tables.length, span -> {
            int[] counts = new int[buckets];
            Entries block = Entries.allocate(Parallel.BLOCK, tracksIndices);
            spans.forEachBlock(span, (from, count) -> {
                SortKeys.encode(input, from, count, block.keys());
                block.count(0, count, least, shift, counts);
            });
            tables[span] = counts;
            blocks[span] = block;
        });
        int[] starts = CountingPartition.toCursors(tables);
        Parallel.run(
                tables.length,
                span -> spans.forEachBlock(span, (from, count) -> {
                    read(from, count, blocks[span]);
                    blocks[span].move(0, count, least, shift, tables[span], target);
                }));
        return starts;
    }

    /** Each task takes the buckets that start in its share of the ranks, so that they can use one scratch space. */
    private void sortBuckets(Entries split, int[] starts) {
        int tasks = 2 * spans.count();
        long share = Math.ceilDiv(input.length(), tasks);
        Parallel.run(tasks, task -> {
            LeafSort leaves = new LeafSort();
            for (int bucket = 0; bucket < starts.length - 1; bucket++) {
                int from = starts[bucket];
                int to = starts[bucket + 1];
                if (from < to && from >= task * share && from < (task + 1) * share) {
                    sortBucket(split, from, to, leaves);
                }
            }
        });
    }

    private void sortBucket(Entries split, int from, int to, LeafSort leaves) {
        Parallel.checkCancelled();
        if (to - from > LONGEST_LEAF) {
            Column bucket = new Column(Type.LONG, split.keys(), from, to - from);
            new RadixSort(bucket, tracksIndices, split.indices(), firstRank + from, output).sort();
        } else {
            leaves.sort(split, from, to);
            output.accept(split, from, to, firstRank + from, false);
        }
    }

    /** The range of a run of keys, and whether they are in order. */
    private static final class Survey {
        private long least;
        private long greatest;
        private boolean ordered = true;

        Survey(long previous) {
            least = previous;
            greatest = previous;
        }

        void add(long[] keys, int count) {
            long low = least;
            long high = greatest;
            int index = 0;
            if (ordered) {
                while (index < count && keys[index] >= high) {
                    high = keys[index++];
                }
                ordered = index == count;
            }
            for (; index < count; index++) {
                low = Math.min(low, keys[index]);
                high = Math.max(high, keys[index]);
            }
            least = low;
            greatest = high;
        }
    }
}
