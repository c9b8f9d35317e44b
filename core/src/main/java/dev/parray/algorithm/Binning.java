package dev.parray.algorithm;

import dev.parray.fusion.ir.Storage;
import dev.parray.fusion.tree.Node;
import dev.parray.fusion.tree.Trait;
import dev.parray.gang.work.Failures;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Hands keys, checked to be bin numbers, and the values beside them to an algorithm that keeps a table of bins.
 *
 * <p>While the table is small next to the input, each span of positions gets a table of its own. A large table would
 * cost more to copy than to fill, so there is one, and each thread reads all keys and takes those in its own range of
 * bins. Either way a table sees the values of a bin in order, and time and memory are linear in keys plus bins.
 */
final class Binning {
    /** From this many bins on, a table misses the cache so often that it pays to read every key on each thread. */
    static final int LARGE_TABLE = 1 << 19;

    /** With more threads than this, reading the keys again costs more than it saves. */
    private static final int MOST_RANGES = 8;

    /** Updates a table. One thread calls it, in order of position. */
    interface Sink {
        /** Takes {@code count} keys from index {@code first}, and as many values from index {@code from}. */
        void accept(int[] keys, int first, Column values, int from, int count);

        /** How many keys the last call had dealt with when it threw. */
        default int progress() {
            return 0;
        }
    }

    private final String keyName;
    private final int bins;
    private final boolean callsUser;
    private final Node[] arrays;

    /** {@code arrays} holds the keys, and then the values if there are any. */
    Binning(String keyName, int bins, boolean callsUser, Node... arrays) {
        this.keyName = keyName;
        this.bins = bins;
        this.callsUser = callsUser;
        this.arrays = arrays.clone();
        Node keys = arrays[0];
        boolean fuses = arrays.length == 1
                ? keys.extent() != Node.UNKNOWN && !keys.shape().has(Trait.FLATTENED)
                : keys.length() != Node.UNKNOWN && arrays[1].length() != Node.UNKNOWN;
        if (!fuses) {
            store();
        }
        checkLengths(keyName, this.arrays[0], this.arrays[arrays.length - 1]);
    }

    /** Throws if both lengths are known and differ. */
    static void checkLengths(String keyName, Node keys, Node values) {
        if (keys.length() != values.length() && keys.length() != Node.UNKNOWN && values.length() != Node.UNKNOWN) {
            throw new IllegalArgumentException("each value needs one " + keyName + ", but there are " + keys.length()
                    + " for " + values.length() + " values");
        }
    }

    /** The number of positions, those that a filter rejects included. */
    long extent() {
        return arrays[0].extent();
    }

    /** Evaluates the input, for an algorithm that goes through it twice. */
    Column[] store() {
        Column[] columns = Column.ofAll(arrays);
        for (int i = 0; i < columns.length; i++) {
            arrays[i] = columns[i].node();
        }
        return columns;
    }

    /** Feeds all keys to sinks. With one span, several sinks may be made for it, and they get different bins. */
    void run(Spans spans, IntFunction<Sink> sinks) {
        boolean large = bins >= LARGE_TABLE && extent() >= 2 * Parallel.SHORTEST_SPAN;
        if (spans.count() == 1 && large && extent() <= Storage.MAX_ARRAY_LENGTH && Parallel.threads() > 1) {
            runByRanges(store(), sinks);
            return;
        }
        Blocks.forEach(arrays, spans, callsUser, span -> {
            Sink sink = sinks.apply(span);
            return (columns, from, count, position) -> {
                int[] keys = (int[]) columns[0].array();
                int first = columns[0].start() + from;
                int valid = countValid(keys, first, count);
                sink.accept(keys, first, columns[columns.length - 1], from, valid);
                if (valid < count) {
                    throw outOfBounds(keys[first + valid]);
                }
            };
        });
    }

    private void runByRanges(Column[] columns, IntFunction<Sink> sinks) {
        Range[] ranges = new Range[Math.min(Parallel.threads(), MOST_RANGES)];
        AtomicInteger lowestFailure = new AtomicInteger(Integer.MAX_VALUE);
        Parallel.run(ranges.length, callsUser, index -> {
            int low = (int) ((long) bins * index / ranges.length);
            int high = (int) ((long) bins * (index + 1) / ranges.length);
            ranges[index] = new Range(columns, low, high, sinks.apply(0));
            ranges[index].run(lowestFailure);
        });
        for (Range range : ranges) {
            if (range.failure != null && range.failedAt == lowestFailure.get()) {
                throw Failures.rethrow(range.failure);
            }
        }
    }

    /** How many keys come before the first that is not a bin. */
    private int countValid(int[] keys, int first, int count) {
        int last = bins - 1;
        int signs = 0;
        for (int i = first; i < first + count; i++) {
            signs |= keys[i] | (last - keys[i]);
        }
        int valid = signs < 0 ? 0 : count;
        while (valid < count && keys[first + valid] >= 0 && keys[first + valid] <= last) {
            valid++;
        }
        return valid;
    }

    private IndexOutOfBoundsException outOfBounds(int key) {
        return new IndexOutOfBoundsException(keyName + " " + key + " is out of bounds for length " + bins);
    }

    /** One thread's share of a large table. It keeps its failure, so that the lowest position can be reported. */
    private final class Range {
        private final Column keys;
        private final Column values;
        private final int low;
        private final int high;
        private final Sink sink;
        private final int[] picks = new int[Parallel.BLOCK];
        private final int[] pickedKeys = new int[Parallel.BLOCK];
        private final Column pickedValues;
        private @Nullable Throwable failure;
        private int failedAt;

        Range(Column[] columns, int low, int high, Sink sink) {
            this.keys = columns[0];
            this.values = columns[columns.length - 1];
            this.low = low;
            this.high = high;
            this.sink = sink;
            this.pickedValues = Column.whole(values.type(), values.newArray(Parallel.BLOCK));
        }

        void run(AtomicInteger lowestFailure) {
            Spans.of(keys.length(), 0, 1).forEachBlock(0, (from, count) -> {
                if (from < lowestFailure.get()) {
                    take(from, count);
                    if (failure != null) {
                        lowestFailure.accumulateAndGet(failedAt, Math::min);
                    }
                }
            });
        }

        private void take(int from, int count) {
            int[] all = (int[]) keys.array();
            int first = keys.start() + from;
            int valid = countValid(all, first, count);
            int picked = pick(all, first, valid);
            keys.pick(from, picks, picked, pickedKeys);
            if (arrays.length > 1) {
                values.pick(from, picks, picked, pickedValues.array());
            }
            try {
                sink.accept(pickedKeys, 0, pickedValues, 0, picked);
            } catch (Throwable thrown) {
                failure = thrown;
                failedAt = from + picks[sink.progress()];
                return;
            }
            if (valid < count) {
                failure = outOfBounds(all[first + valid]);
                failedAt = from + valid;
            }
        }

        /** Has no branch, which random keys would mispredict. */
        private int pick(int[] all, int first, int count) {
            int[] chosen = picks;
            int picked = 0;
            for (int i = 0; i < count; i++) {
                int key = all[first + i];
                chosen[picked] = i;
                picked += (~(key - low) & (key - high)) >>> 31;
            }
            return picked;
        }
    }
}
