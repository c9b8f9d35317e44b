package dev.parray.fusion.keys;

import dev.parray.fusion.bulk.Blocks;
import dev.parray.fusion.bulk.Column;
import dev.parray.fusion.bulk.Parallel;
import dev.parray.fusion.bulk.Spans;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.sort.SortKeys;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps, in order, the numbers that it has not seen before. It remembers them in a {@link KeyBitmap} while their range
 * is narrow, and then in a {@link KeyTable}. Once that gives up too, it keeps everything.
 */
final class FirstOccurrences implements Blocks.Reader {
    /** A set of {@link SortKeys}. */
    interface KeySet {
        /** What {@link #addAll} returns when the keys do not suit the set, which is then of no more use. */
        int REFUSED = -1;

        /** Adds the first {@code count} keys, at least one. Lists the indices of the new ones, and returns how many. */
        int addAll(long[] keys, int count, int[] fresh);
    }

    /** A later sieve's set may be sized for this many spans, so that all together stay in proportion to the input. */
    private static final int MOST_SPANS_EXPECTED = 4;

    private final List<Column> pieces = new ArrayList<>();
    private final long[] keys;
    private final int[] fresh;
    private final long expected;
    private final boolean isStored;
    private @Nullable KeySet seen;

    /**
     * The sieve of one span. That of the first will also take what all the others keep.
     *
     * @param isStored whether the blocks that it is given will stay as they are
     */
    FirstOccurrences(Spans spans, int span, boolean isStored) {
        this.keys = new long[spans.blockLength()];
        this.fresh = new int[spans.blockLength()];
        this.expected = span == 0 ? spans.length() : Math.min(spans.length(), MOST_SPANS_EXPECTED * spans.width());
        this.isStored = isStored;
        this.seen = new KeyBitmap(expected);
    }

    /** Whether no number has been kept twice. */
    boolean isExact() {
        return seen != null;
    }

    @Override
    public void accept(Column[] columns, int from, int count, long position) {
        sift(columns[0].slice(from, count), isStored);
    }

    /** Takes what the sieve of the next span has kept. */
    void sift(FirstOccurrences next) {
        for (Column piece : next.pieces) {
            Parallel.checkCancelled();
            sift(piece, true);
        }
    }

    private void sift(Column block, boolean stays) {
        int count = add(block);
        if (count == KeySet.REFUSED && seen instanceof KeyBitmap) {
            seen = new KeyTable(expected);
            for (int i = 0; seen != null && i < pieces.size(); i++) {
                seen = add(pieces.get(i)) == KeySet.REFUSED ? null : seen;
            }
            count = add(block);
        }
        if (count == KeySet.REFUSED) {
            seen = null;
            pieces.add(stays ? block : block.copy());
        } else if (count > 0) {
            Column piece = block.newColumn(count);
            block.pick(0, fresh, 0, piece);
            pieces.add(piece);
        }
    }

    private int add(Column block) {
        if (block.length() == 0 || seen == null) {
            return block.length() == 0 ? 0 : KeySet.REFUSED;
        }
        SortKeys.encode(block, 0, block.length(), keys);
        return seen.addAll(keys, block.length(), fresh);
    }

    /** All that was kept, in a new array. */
    Column kept(Type type) {
        if (isExact() && pieces.size() == 1) {
            return pieces.getFirst();
        }
        long length = 0;
        for (Column piece : pieces) {
            length += piece.length();
        }
        Storage.requireArrayLength(length);
        Column whole = Column.allocate(type, (int) length);
        int at = 0;
        for (Column piece : pieces) {
            piece.copy(0, piece.length(), whole, at);
            at += piece.length();
        }
        return whole;
    }
}
