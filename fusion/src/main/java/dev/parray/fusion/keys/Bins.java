package dev.parray.fusion.keys;

import dev.parray.fusion.bulk.Column;
import dev.parray.fusion.bulk.Parallel;
import dev.parray.fusion.bulk.Sharing;
import dev.parray.fusion.bulk.Spans;
import dev.parray.fusion.exec.Observer;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Examination;
import dev.parray.fusion.jit.lift.Signature;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The operations that send each element to the bin that its key names. Each returns new plain Java arrays. */
public final class Bins {
    /** A span with a table of its own has at least this many keys per bin, which bounds the tables' cost. */
    static final int KEYS_PER_BIN = 4;

    /** As above for a reduction, where the first value of each bin costs a mispredicted branch. */
    private static final int KEYS_PER_FOLDED_BIN = 32;

    /** With this many, those branches no longer matter, so there may be more than a few spans. */
    private static final int AMPLE_KEYS_PER_FOLDED_BIN = 512;

    /** Nothing waits for a write that misses the cache, so regions pay only for a table beyond the last level. */
    static final int LARGE_SCATTER = 1 << 22;

    /** Regions hold every write of a scatter, which is out of proportion if most are overwritten. */
    private static final int MOST_WRITES_PER_ELEMENT = 4;

    private static final int FEW_FOLDS = 8;
    private static final int MOST_FOLDS = 256;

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
        if (binning.needsRegions(spans)) {
            binning.byRegion(binning.regions(), (_, _) -> new Tally(result, 0));
            binning.noteByRegion("counts the keys");
            return result;
        }
        @Nullable Tally[] tallies = new Tally[spans.count()];
        long width = Math.min(spans.width(), spans.length());
        binning.bySpan(spans, span -> tallies[span] = new Tally(span == 0 ? result : new long[bins], width));
        binning.noteBySpan("counts the keys as they come", spans);
        Spans.balanced(bins, 0).forEachBlock(false, (from, count) -> {
            for (Tally tally : tallies) {
                if (tally != null) {
                    tally.addTo(result, from, count);
                }
            }
        });
        return result;
    }

    /** A copy of {@code base} with each value written at its index, in order. */
    public static Object scatter(Node base, Node indices, Node values) {
        Binning.checkLengths("index", indices, values);
        Node[] inputs = {base, indices, values};
        if (!base.isPlainArray() && !Sharing.isIndependent(base, indices, values)) {
            inputs = Column.storeAll(inputs);
        }
        Column original = Column.ofKept(inputs[0]);
        int length = original.length();
        Binning binning = new Binning("index", length, false, inputs[1], inputs[2]);
        boolean copies = base.isPlainArray();
        Column result = copies ? original.newColumn(length) : original;
        Object array = result.array();
        Binning.Sink sink = (places, first, block, from, count) -> block.place(from, places, first, count, array);
        Spans whole = Spans.of(binning.extent(), 0, 1);
        boolean fewWrites = binning.extent() <= (long) MOST_WRITES_PER_ELEMENT * length;
        if (length >= LARGE_SCATTER && fewWrites && binning.needsRegions(whole) && Parallel.threads() > 1) {
            binning.byRegion(binning.regions(), (first, count) -> {
                if (copies) {
                    original.copy(first, count, result, first);
                }
                return sink;
            });
            binning.noteByRegion("writes the values");
        } else {
            if (copies) {
                prepare(length, (first, count) -> original.copy(first, count, result, first));
            }
            binning.bySpan(whole, _ -> sink);
            binning.noteBySpan("writes the values in order as they come", whole);
        }
        return array;
    }

    /**
     * Sets up a table. One thread will go on to change a small one, and is slowed if another's cache has part of it.
     */
    private static void prepare(int bins, Spans.BlockBody body) {
        if (bins < Binning.LARGE_TABLE) {
            body.accept(0, bins);
        } else {
            Spans.balanced(bins, 0).forEachBlock(false, body);
        }
    }

    /** For each of the bins, the reduction of the one element of {@code initial} and the values with that key. */
    public static Object reduceByIndex(
            Node keys, Node values, int bins, Node initial, Signature signature, Object operator) {
        Binning binning = new Binning("key", checkCount("bins", bins), true, keys, values);
        Examination examined = Examination.of(signature, operator);
        Spans spans = examined.needsOrder() ? Spans.of(binning.extent(), 0, 1) : foldSpans(binning.extent(), bins);
        Column seed = Observer.unobserved(() -> Column.ofKept(initial));
        Column result = seed.newColumn(bins);
        BinKernel kernel = BinKernel.of(signature, operator, binning.extent());
        byte[] counts = values.type() == Type.FLOAT && !examined.needsOrder() ? new byte[bins] : null;
        Supplier<BinFold> fromInitial = () -> counts == null
                ? BinFold.plain(kernel, operator, result)
                : BinFold.inRuns(kernel, operator, result, counts);
        // Regions take the values out of order, so they could not tell which failure is that of the lowest position.
        if (binning.needsRegions(spans) && !examined.mayFail()) {
            binning.byRegion(binning.regions(), (first, count) -> {
                result.fill(first, count, seed);
                return fromInitial.get();
            });
            binning.noteByRegion("folds the values one at a time");
            return result.array();
        }
        prepare(bins, (first, count) -> result.fill(first, count, seed));
        BinFold[] folds = new BinFold[spans.count()];
        binning.bySpan(
                spans,
                span -> folds[span] =
                        span == 0 ? fromInitial.get() : BinFold.fromEmpty(kernel, operator, result.newColumn(bins)));
        binning.noteBySpan(
                examined.needsOrder()
                        ? "folds the values in order, as the operator is not associative"
                        : "folds the values one at a time as they come",
                spans);
        for (BinFold fold : folds) {
            if (fold != null) {
                fold.finish();
            }
        }
        if (folds.length > 1) {
            Spans.balanced(bins, 0).forEachBlock(true, (from, count) -> {
                BinFold total = BinFold.plain(kernel, operator, result);
                int[] used = new int[count];
                Column partials = result.newColumn(count);
                for (int span = 1; span < folds.length; span++) {
                    total.accept(used, 0, partials, 0, folds[span].listUsed(from, count, used, partials));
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
