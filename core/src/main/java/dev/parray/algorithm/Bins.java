package dev.parray.algorithm;

import dev.parray.fusion.ir.Storage;
import dev.parray.fusion.tree.Node;
import dev.parray.run.Terminals;
import org.jspecify.annotations.Nullable;

/** The operations that send each element to the bin that its key names. Each returns new plain Java arrays. */
public final class Bins {
    /** A span with a table of its own has at least this many keys per bin, which bounds the tables' cost. */
    private static final int KEYS_PER_BIN = 4;

    /** As above for a reduction, where the first value of each bin costs a mispredicted branch. */
    private static final int KEYS_PER_FOLDED_BIN = 32;

    /** With this many, those branches no longer matter, so there may be more than a few spans. */
    private static final int AMPLE_KEYS_PER_FOLDED_BIN = 512;

    private static final int FEW_FOLDS = 8;
    private static final int MOST_FOLDS = 256;

    /** Values in the order of their groups, and where each group starts, followed by their number. */
    @SuppressWarnings("ArrayRecordComponent") // It only carries two results to the caller.
    public record Groups(Object values, int[] offsets) {}

    private Bins() {}

    /** Returns a number of bins if it is one that an array can have, with one to spare. */
    public static int checkCount(String name, int count) {
        if (count < 0 || count >= Storage.MAX_ARRAY_LENGTH) {
            throw new IllegalArgumentException(
                    name + " must be from 0 to " + (Storage.MAX_ARRAY_LENGTH - 1) + ", but is " + count);
        }
        return count;
    }

    /** How often each key occurs. */
    public static long[] histogram(Node keys, int bins) {
        Binning binning = new Binning("key", bins, false, keys);
        Spans spans = Spans.balanced(binning.extent(), (long) KEYS_PER_BIN * bins);
        long[] result = new long[bins];
        long[] @Nullable [] tables = new long[spans.count()][];
        binning.run(spans, span -> {
            long[] counts = spans.count() == 1 ? result : new long[bins];
            tables[span] = counts;
            return (block, first, _, _, count) -> {
                for (int i = first; i < first + count; i++) {
                    counts[block[i]]++;
                }
            };
        });
        if (spans.count() > 1) {
            Spans.balanced(bins, 0).forEachBlock(false, (from, count) -> {
                for (long[] counts : tables) {
                    for (int bin = from; counts != null && bin < from + count; bin++) {
                        result[bin] += counts[bin];
                    }
                }
            });
        }
        return result;
    }

    /** A copy of {@code base} with each value written at its index, in order. */
    public static Object scatter(Node base, Node indices, Node values) {
        Binning.checkLengths("index", indices, values);
        Column[] columns = Column.ofAll(base, indices, values);
        Object result = columns[0].ownArray(base);
        Binning binning = new Binning("index", columns[0].length(), false, columns[1].node(), columns[2].node());
        // Nothing waits for a write that misses the cache, so one thread is done before a sort into regions would be.
        binning.runDirectly(
                Spans.of(binning.extent(), 0, 1),
                _ -> (places, first, block, from, count) -> block.place(from, places, first, count, result));
        return result;
    }

    /** The values, stably ordered by key. */
    public static Groups groupBy(Node keys, Node values, int groups) {
        Binning binning = new Binning("key", groups, false, keys, values);
        Column[] columns = binning.store();
        Spans spans = Spans.balanced(binning.extent(), (long) KEYS_PER_BIN * groups);
        int[][] tables = new int[spans.count()][];
        if (tables.length == 1) {
            tables[0] = new int[groups];
        }
        binning.run(spans, span -> {
            int[] counts = tables.length == 1 ? tables[0] : new int[groups];
            tables[span] = counts;
            return (block, first, _, _, count) -> {
                for (int i = first; i < first + count; i++) {
                    counts[block[i]]++;
                }
            };
        });
        int[] offsets = CountingPartition.toCursors(tables);
        Object result = columns[1].newArray(columns[1].length());
        binning.run(spans, span -> {
            int[] cursors = tables[span];
            int[] places = new int[spans.blockLength()];
            return (block, first, source, from, count) -> {
                CountingPartition.advance(block, first, count, 0, cursors, places);
                source.place(from, places, 0, count, result);
            };
        });
        return new Groups(result, offsets);
    }

    /** For each element of {@code initials}, the reduction of it and the values that have its index as their key. */
    public static Object reduceByIndex(Node keys, Node values, Node initials, Object operator) {
        int bins = (int) initials.length();
        Binning binning = new Binning("key", bins, true, keys, values);
        Spans spans = foldSpans(binning.extent(), bins);
        Column result = Column.whole(values.type(), Terminals.toArray(initials));
        Fold model = Fold.suiting(operator, binning.extent());
        Fold[] folds = new Fold[spans.count()];
        binning.run(spans, span -> {
            // The first span goes on from the initial values. The operator has no identity for the others to start at.
            Fold fold = span == 0
                    ? model.over(result, null, operator)
                    : model.over(Column.whole(result.type(), result.newArray(bins)), new boolean[bins], operator);
            folds[span] = fold;
            return fold;
        });
        if (folds.length > 1) {
            Spans.balanced(bins, 0).forEachBlock(true, (from, count) -> {
                Fold total = model.over(result, null, operator);
                int[] used = new int[count];
                Column partials = Column.whole(result.type(), result.newArray(count));
                for (int span = 1; span < folds.length; span++) {
                    total.accept(used, 0, partials, 0, folds[span].listUsed(from, count, used, partials.array()));
                }
            });
        }
        return result.array();
    }

    /** Depends on the sizes alone, because the spans decide how values are bracketed. */
    private static Spans foldSpans(long length, int bins) {
        Spans ample = Spans.of(length, (long) AMPLE_KEYS_PER_FOLDED_BIN * bins, MOST_FOLDS);
        return ample.count() >= FEW_FOLDS ? ample : Spans.of(length, (long) KEYS_PER_FOLDED_BIN * bins, FEW_FOLDS);
    }
}
