package dev.parray.fusion.sort;

import dev.parray.fusion.bulk.Column;
import dev.parray.fusion.bulk.Parallel;
import dev.parray.fusion.bulk.Spans;

/** The range of some {@link SortKeys}, and whether they are in order. */
public record KeyRange(long least, long greatest, boolean isOrdered) {
    /** Of a column that is not empty. */
    static KeyRange of(Column column, Spans spans) {
        KeyRange[] parts = new KeyRange[spans.count()];
        Parallel.run(
                parts.length,
                () -> new long[Parallel.BLOCK],
                (keys, span) -> spans.forEachBlock(span, (from, count) -> {
                    SortKeys.encode(column, from, count, keys);
                    KeyRange block = of(keys, 0, count);
                    parts[span] = parts[span] == null ? block : parts[span].then(block);
                }));
        KeyRange whole = parts[0];
        for (int span = 1; span < parts.length; span++) {
            whole = whole.then(parts[span]);
        }
        return whole;
    }

    /** Of at least one key. */
    public static KeyRange of(long[] keys, int from, int to) {
        if (nextDescent(keys, from + 1, to) == to) {
            return new KeyRange(keys[from], keys[to - 1], true);
        }
        long least = keys[from];
        long greatest = least;
        for (int i = from; i < to; i++) {
            least = Math.min(least, keys[i]);
            greatest = Math.max(greatest, keys[i]);
        }
        return new KeyRange(least, greatest, false);
    }

    /** The first index in a range whose key is less than the one before it, or {@code to}. */
    static int nextDescent(long[] keys, int from, int to) {
        for (int i = from; i < to; i++) {
            if (keys[i] < keys[i - 1]) {
                return i;
            }
        }
        return to;
    }

    private KeyRange then(KeyRange next) {
        return new KeyRange(
                Math.min(least, next.least),
                Math.max(greatest, next.greatest),
                isOrdered && next.isOrdered && greatest <= next.least);
    }
}
