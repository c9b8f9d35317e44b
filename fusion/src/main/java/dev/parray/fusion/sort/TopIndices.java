package dev.parray.fusion.sort;

import dev.parray.fusion.bulk.Blocks;
import dev.parray.fusion.bulk.Column;
import dev.parray.fusion.bulk.Spans;
import dev.parray.fusion.exec.Observer;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.jit.ir.Type;

/** Finds the largest numbers in one fused pass. Each span keeps its candidates, and skips what cannot beat them. */
public final class TopIndices {
    /** Room for candidates beyond twice those wanted, so that a small selection is not sorted too often. */
    static final int SPARE_ROOM = 30;

    /** A span has this many times the elements wanted, so that it can drop most of its own. */
    static final int SPAN_FACTOR = 16;

    /** With this many elements for each one wanted, the many candidates at the start of a span no longer matter. */
    private static final int AMPLE_FACTOR = 1 << 14;

    private static final long LAST_RANK = Long.MAX_VALUE;

    private final int wanted;
    private final Entries candidates;
    private final LeafSort sorter = new LeafSort();
    private int size;

    /** The rank of the last candidate that survived a selection, which a later element must beat. */
    private long threshold;

    private boolean selected;

    private TopIndices(int wanted, long offered) {
        this.wanted = wanted;
        this.candidates = Entries.allocate((int) Math.min(offered, 2L * wanted + SPARE_ROOM), true);
    }

    /** The indices of the {@code count} largest, or of all if there are fewer; largest first, and NaN last. */
    public static int[] of(Node numbers, int count) {
        Node input = indexed(numbers, count);
        long length = input.length();
        int wanted = (int) Math.min(count, length);
        if (wanted == 0) {
            return new int[0];
        }
        Spans spans = length / wanted < AMPLE_FACTOR
                ? Spans.perThread(length, (long) SPAN_FACTOR * wanted)
                : Spans.balanced(length, 0);
        TopIndices[] parts = new TopIndices[spans.count()];
        Blocks.forEach(new Node[] {input}, spans, false, span -> {
            TopIndices part = new TopIndices(wanted, Math.min(length, spans.width()));
            parts[span] = part;
            return (columns, from, size, position) -> part.add(columns[0], from, size, (int) position);
        });
        Observer.current().algorithm(length, "keeps the best candidates of each span as they come, and sorts those");
        return merge(parts, wanted);
    }

    /** Checks the arguments, and returns the array in a form whose positions are its indices. */
    static Node indexed(Node array, int count) {
        if (count < 0) {
            throw new IllegalArgumentException("the number of indices must not be negative, but is " + count);
        }
        if (array.length() > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("the indices of " + array.length() + " elements do not fit an int");
        }
        return array.length() == Node.UNKNOWN ? Column.of(array).node() : array;
    }

    private static int[] merge(TopIndices[] parts, int wanted) {
        int total = 0;
        for (TopIndices part : parts) {
            total += part.size;
        }
        Entries all = Entries.allocate(total, true);
        int at = 0;
        for (TopIndices part : parts) {
            System.arraycopy(part.candidates.keys(), 0, all.keys(), at, part.size);
            System.arraycopy(part.candidates.trackedIndices(), 0, all.trackedIndices(), at, part.size);
            at += part.size;
        }
        int[] order = IndexSort.order(Column.whole(Type.LONG, all.keys()), null);
        Column indices = Column.whole(Type.INT, all.trackedIndices());
        return indices.gather(Column.whole(Type.INT, order).slice(0, wanted)).ints();
    }

    private void add(Column column, int from, int count, int firstIndex) {
        boolean floating = column.type().isFloating();
        long notANumber = SortKeys.ofNaN(column.type());
        int end = from + count;
        for (int i = nextCandidate(column, from, end); i < end; i = nextCandidate(column, i + 1, end)) {
            long key = SortKeys.of(column, i);
            long rank = floating && key == notANumber ? LAST_RANK : ~key;
            if (size == candidates.keys().length) {
                select();
            }
            if (!selected || rank < threshold) {
                candidates.keys()[size] = rank;
                candidates.trackedIndices()[size++] = firstIndex + (i - from);
            }
        }
    }

    private int nextCandidate(Column column, int from, int end) {
        return selected && threshold != LAST_RANK ? SortKeys.nextAbove(column, from, end, ~threshold) : from;
    }

    private void select() {
        sorter.sort(candidates, 0, size);
        size = wanted;
        threshold = candidates.keys()[wanted - 1];
        selected = true;
    }
}
