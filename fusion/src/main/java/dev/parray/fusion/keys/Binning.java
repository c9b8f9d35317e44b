package dev.parray.fusion.keys;

import dev.parray.fusion.bulk.Blocks;
import dev.parray.fusion.bulk.Column;
import dev.parray.fusion.bulk.Parallel;
import dev.parray.fusion.bulk.Spans;
import dev.parray.fusion.exec.Observer;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.jit.ir.Storage;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * Hands keys, and the values beside them, to an algorithm that keeps a table of bins.
 *
 * <p>While the table is small next to the input, each span of positions gets a table of its own. A large table would
 * cost more to copy than to fill, so there is one, and the input is first sorted into {@link Regions} of it. Either way
 * a table sees the values of a bin in order, and time and memory are linear in keys plus bins.
 */
final class Binning {
    /** From this many bins on, a table misses the cache so often that it pays to update it region by region. */
    static final int LARGE_TABLE = 1 << 20;

    /** Fewer equal keys in a row do not repay looking for their end. */
    private static final int SHORTEST_RUN = 32;

    /**
     * Updates a table, which has one element per bin so that the JVM checks the keys. One that calls a user's function
     * checks them itself.
     */
    interface Sink {
        /** Takes {@code count} keys from index {@code first}, and as many values from index {@code from}. */
        void accept(int[] keys, int first, Column values, int from, int count);

        /** The same for valid keys that are all equal, where each update of the table would wait for the last. */
        default void acceptRun(int[] keys, int first, Column values, int from, int count) {
            accept(keys, first, values, from, count);
        }

        /** Called after the last keys of a region. */
        default void finish() {}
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
        boolean fuses = arrays.length == 1
                ? arrays[0].extent() != Node.UNKNOWN
                : arrays[0].length() != Node.UNKNOWN && arrays[1].length() != Node.UNKNOWN;
        this.arrays = fuses ? arrays : Column.storeAll(arrays);
        checkLengths(keyName, this.arrays[0], this.arrays[arrays.length - 1]);
    }

    /** Throws if both lengths are known and differ. */
    static void checkLengths(String keyName, Node keys, Node values) {
        if (keys.length() != values.length() && keys.length() != Node.UNKNOWN && values.length() != Node.UNKNOWN) {
            throw new IllegalArgumentException("each value needs one " + keyName + ", but there are " + keys.length()
                    + " for " + values.length() + " values");
        }
    }

    /** The input, which is stored by now if its length was unknown. */
    Node[] arrays() {
        return arrays;
    }

    /** The number of positions, those that a filter rejects included. */
    long extent() {
        return arrays[0].extent();
    }

    /** Whether to fill one large table {@link #byRegion}, rather than by these spans. */
    boolean needsRegions(Spans spans) {
        return bins >= LARGE_TABLE
                && spans.count() == 1
                && !Spans.isShort(extent())
                && extent() <= Storage.MAX_ARRAY_LENGTH;
    }

    /** Feeds the keys of each span, as they come, to a sink of its own. */
    void bySpan(Spans spans, IntFunction<Sink> sinks) {
        Blocks.forEachInOrder(arrays, spans, callsUser, span -> new Feeder(sinks.apply(span)));
    }

    /** Throws for the first key that is not a bin. */
    void checkKeys() {
        Blocks.forEachInOrder(
                arrays,
                Spans.balanced(extent(), 0),
                false,
                _ -> (columns, from, count, _) -> checkKeys(columns[0], from, count));
    }

    /** The input, stored by one pass that also checks lazy keys. It must not be filtered. */
    Node[] stored() {
        if (Column.arePlain(arrays)) {
            return arrays;
        }
        // Stored values stay where they are.
        Node[] lazy = arrays[1].isPlainArray() ? new Node[] {arrays[0]} : arrays;
        Node[] stored = arrays.clone();
        Column[] copies = new Column[lazy.length];
        for (int i = 0; i < lazy.length; i++) {
            copies[i] = Column.allocate(lazy[i].type(), (int) extent());
            stored[i] = copies[i].node();
        }
        Blocks.forEachInOrder(lazy, Spans.balanced(extent(), 0), false, _ -> (columns, from, count, position) -> {
            checkKeys(columns[0], from, count);
            for (int i = 0; i < columns.length; i++) {
                columns[i].copy(from, count, copies[i], (int) position);
            }
        });
        for (int i = 0; i < lazy.length; i++) {
            Observer.current().temporary(i == 0 ? "the keys" : "the values");
        }
        return stored;
    }

    /** Has no branch, so that the JIT vectorises it, unless there is a bad key. */
    private void checkKeys(Column keys, int from, int count) {
        int[] ints = keys.ints();
        int first = keys.start() + from;
        int signs = 0;
        for (int i = first; i < first + count; i++) {
            signs |= ints[i] | (bins - 1 - ints[i]);
        }
        for (int i = first; signs < 0 && i < first + count; i++) {
            checkKey(ints[i]);
        }
    }

    /** Evaluates the input into regions. */
    Regions regions() {
        return noted(new Regions(arrays, bins, true, this::checkKey), arrays.length);
    }

    /** The same without the keys, for so few bins that each is a region. */
    Regions regionsOfValues() {
        return noted(new Regions(arrays, bins, false, this::checkKey), 1);
    }

    private Regions noted(Regions regions, int columns) {
        Observer observer = Observer.current();
        observer.algorithm(extent(), "sorts its input, as it comes, into regions of the bins");
        for (int i = arrays.length - columns; i < arrays.length; i++) {
            observer.temporary(i == 0 ? "each " + keyName + ", by region" : "each value, by region");
        }
        return regions;
    }

    /** Tells a plan what was done {@link #byRegion}. */
    void noteByRegion(String method) {
        Observer.current().algorithm(extent(), method + ", with the regions in parallel");
    }

    /** Tells a plan what was done {@link #bySpan}, with a table for each span. */
    void noteBySpan(String method, Spans spans) {
        Observer observer = Observer.current();
        // A small call should not pay for building the text.
        if (observer.isListening()) {
            int count = spans.count();
            observer.algorithm(
                    extent(),
                    method
                            + (count == 1
                                    ? ", in one span"
                                    : ", in " + count + " parallel spans, each with a table of " + bins + " bins"));
            if ((count - 1L) * bins > Parallel.BLOCK) {
                observer.temporary("the tables");
            }
        }
    }

    /** Feeds the keys of each region to a sink of its own, which is made on the thread that will use it. */
    void byRegion(Regions regions, RegionSinks sinks) {
        regions.forEach(callsUser, (first, count) -> new Feeder(sinks.open(first, count)));
    }

    interface RegionSinks {
        /** The sink for {@code count} bins from bin {@code first}. */
        Sink open(int first, int count);
    }

    /** Feeds blocks to one sink. */
    private final class Feeder implements Blocks.Reader {
        private final Sink sink;

        /** Whether the last block ended in equal keys. Unlike the next one, it is in the cache. */
        private boolean expectsRuns = true;

        Feeder(Sink sink) {
            this.sink = sink;
        }

        @Override
        public void accept(Column[] columns, int from, int count, long position) {
            int[] keys = columns[0].ints();
            int first = columns[0].start() + from;
            Column values = columns[columns.length - 1];
            int done = expectsRuns ? feedRuns(keys, first, values, from, count) : 0;
            try {
                sink.accept(keys, first + done, values, from + done, count - done);
            } catch (ArrayIndexOutOfBoundsException failure) {
                // A pass of its own over the keys is costly, and the JVM's message may be empty.
                for (int i = done; i < count && !callsUser; i++) {
                    checkKey(keys[first + i]);
                }
                throw failure;
            }
            expectsRuns = count > 1 && keys[first + count - 1] == keys[first + count - 2];
        }

        @Override
        public void finish() {
            sink.finish();
        }

        /** Feeds the long runs of equal keys that a block starts with, as sorted keys do. Returns their length. */
        private int feedRuns(int[] keys, int first, Column values, int from, int count) {
            int end = first + count;
            int at = first;
            while (end - at >= SHORTEST_RUN && keys[at + SHORTEST_RUN - 2] == keys[at + SHORTEST_RUN - 1]) {
                int change = Arrays.mismatch(keys, at, end - 1, keys, at + 1, end);
                int length = change < 0 ? end - at : change + 1;
                // The first may be the tail of a long one.
                if (length < SHORTEST_RUN && at > first) {
                    break;
                }
                checkKey(keys[at]);
                sink.acceptRun(keys, at, values, from + (at - first), length);
                at += length;
            }
            return at - first;
        }
    }

    private void checkKey(int key) {

        if (key < 0 || key >= bins) {
            throw new IndexOutOfBoundsException(keyName + " " + key + " is out of bounds for length " + bins);
        }
    }
}
