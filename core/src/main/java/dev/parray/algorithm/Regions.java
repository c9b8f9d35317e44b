package dev.parray.algorithm;

import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;

/**
 * Keys and their values, stably sorted by the region of a large table that they fall in. Each region is then filled by
 * one thread, from its cache.
 */
final class Regions {
    private static final int REGION_COUNT_BITS = 8;

    /** Keys that change region less often than once in this many use the cache well as they are. */
    private static final int LOCAL_RUN = 16;

    private final Column[] columns;
    private final int[] starts;

    private Regions(Column[] columns, int[] starts) {
        this.columns = columns;
        this.starts = starts;
    }

    /**
     * Sorts columns of which the first holds the keys.
     *
     * @param checkKey throws for a key that is not a bin
     */
    static Regions of(Column[] input, int bins, IntConsumer checkKey) {
        int[] keys = (int[]) input[0].array();
        int start = input[0].start();
        int length = input[0].length();
        int shift = LeafSort.bitsOf(bins - 1) - REGION_COUNT_BITS;
        Spans spans = Spans.balanced(length, 0);
        int[][] tables = new int[spans.count()][];
        int[] changes = new int[tables.length];
        Parallel.run(tables.length, span -> {
            int[] counts = new int[1 << REGION_COUNT_BITS];
            tables[span] = counts;
            spans.forEachBlock(span, (from, count) -> {
                for (int i = start + from; i < start + from + count; i++) {
                    checkKey.accept(keys[i]);
                    counts[keys[i] >>> shift]++;
                }
                changes[span] += countChanges(keys, start + from, count, shift);
            });
        });
        if (Arrays.stream(changes).sum() < length / LOCAL_RUN) {
            return new Regions(input, new int[] {0, length});
        }
        int[] starts = CountingPartition.toCursors(tables);
        Column[] sorted = new Column[input.length];
        for (int i = 0; i < sorted.length; i++) {
            sorted[i] = Column.whole(input[i].type(), input[i].newArray(length));
        }
        Parallel.run(tables.length, span -> {
            int[] places = new int[Parallel.BLOCK];
            spans.forEachBlock(span, (from, count) -> {
                CountingPartition.advance(keys, start + from, count, shift, tables[span], places);
                for (int i = 0; i < sorted.length; i++) {
                    input[i].place(from, places, 0, count, sorted[i].array());
                }
            });
        });
        return new Regions(sorted, starts);
    }

    private static int countChanges(int[] keys, int first, int count, int shift) {
        int changes = 0;
        for (int i = first + 1; i < first + count; i++) {
            changes += Math.min(1, (keys[i] ^ keys[i - 1]) >>> shift);
        }
        return changes;
    }

    /** Goes through the regions in parallel, each with a reader of its own. */
    void forEach(boolean callsUser, IntFunction<Blocks.Reader> readers) {
        Parallel.run(starts.length - 1, callsUser, region -> {
            int start = starts[region];
            Blocks.Reader reader = readers.apply(region);
            Spans.of(starts[region + 1] - start, 0, 1)
                    .forEachBlock(0, (from, count) -> reader.accept(columns, start + from, count, start + from));
        });
    }
}
