package dev.parray.algorithm;

import dev.parray.fusion.ir.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A parallel stable sort of numbers, by their {@link SortKeys}, in linear time.
 *
 * <p>It splits the range from the least key to the greatest into equal buckets, and hands those that fit a cache to
 * {@link LeafSort}. A bucket that is still too long is split again, over its own range, so skewed input costs at most
 * one more pass for every 6 bits of key. Input that is in order already is only read.
 */
final class RadixSort {
    private static final int LONGEST_LEAF = 1 << 17;
    private static final int FEWEST_SPLIT_BITS = 5;
    private static final int MOST_SPLIT_BITS = 11;
    private static final int LEAF_BITS = 12;

    /** Receives the sorted elements in pieces, on any thread and in any order. */
    interface Output {
        /**
         * Takes the elements of {@code piece} from {@code from} up to {@code to}, which belong at {@code rank} onwards.
         *
         * @param continuesRun whether the first has the same key as the one ranked before it, if indices are tracked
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
        int[][] cursors = count(survey.least, shift, 1 << splitBits);
        int[] starts = CountingPartition.toCursors(cursors);
        if (shift == 0 && !tracksIndices) {
            Parallel.run(spans.count(), span -> passOnCounted(span, survey.least, starts));
        } else {
            sortBuckets(split(survey.least, shift, cursors), starts);
        }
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

    private Survey survey() {
        Survey[] parts = new Survey[spans.count()];
        Parallel.run(parts.length, span -> {
            Survey part = new Survey(SortKeys.of(input, (int) Math.max(0, span * spans.width() - 1)));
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
            output.accept(
                    block, 0, count, firstRank + from, from > 0 && SortKeys.of(input, from - 1) == block.keys()[0]);
        });
    }

    /** Where each bucket holds one key, the counts are all there is to know. */
    private void passOnCounted(int span, long least, int[] starts) {
        Entries block = Entries.allocate(Parallel.BLOCK, false);
        spans.forEachBlock(span, (from, count) -> {
            int found = Arrays.binarySearch(starts, from);
            int bucket = found >= 0 ? found : -found - 2;
            for (int rank = from; rank < from + count; bucket++) {
                int end = Math.min(starts[bucket + 1], from + count);
                Arrays.fill(block.keys(), rank - from, end - from, least + bucket);
                rank = end;
            }
            output.accept(block, 0, count, firstRank + from, false);
        });
    }

    private int[][] count(long least, int shift, int buckets) {
        int[][] tables = new int[spans.count()][];
        Parallel.run(tables.length, span -> {
            int[] counts = new int[buckets];
            Entries block = Entries.allocate(Parallel.BLOCK, false);
            spans.forEachBlock(span, (from, count) -> {
                SortKeys.encode(input, from, count, block.keys());
                block.count(0, count, least, shift, counts);
            });
            tables[span] = counts;
        });
        return tables;
    }

    private Entries split(long least, int shift, int[][] cursors) {
        Entries target = Entries.allocate(input.length(), tracksIndices);
        Parallel.run(cursors.length, span -> {
            Entries block = Entries.allocate(Parallel.BLOCK, tracksIndices);
            spans.forEachBlock(span, (from, count) -> {
                read(from, count, block);
                block.move(0, count, least, shift, cursors[span], target);
            });
        });
        return target;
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
