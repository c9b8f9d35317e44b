package dev.parray.algorithm;

import dev.parray.fusion.ir.Storage;
import dev.parray.fusion.tree.Node;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Hands keys, and the values beside them, to an algorithm that keeps a table of bins.
 *
 * <p>While the table is small next to the input, each span of positions gets a table of its own. A large table would
 * cost more to copy than to fill, so there is one, and the input is first sorted into {@link Regions} of it. Either way
 * a table sees the values of a bin in order, and time and memory are linear in keys plus bins.
 */
final class Binning {
    /** From this many bins on, a table misses the cache so often that it pays to fill it region by region. */
    static final int LARGE_TABLE = 1 << 19;

    /** Updates a table, which has one element per bin so that the JVM checks the keys. */
    interface Sink {
        /** Takes {@code count} keys from index {@code first}, and as many values from index {@code from}. */
        void accept(int[] keys, int first, Column values, int from, int count);

        /** Whether the last call got as far as the key that has this index among its keys. */
        default boolean reached(int index) {
            return true;
        }
    }

    private final String keyName;
    private final int bins;
    private final boolean callsUser;
    private final Node[] arrays;
    private @Nullable Regions regions;

    /** {@code arrays} holds the keys, and then the values if there are any. */
    Binning(String keyName, int bins, boolean callsUser, Node... arrays) {
        this.keyName = keyName;
        this.bins = bins;
        this.callsUser = callsUser;
        this.arrays = arrays;
        boolean fuses = arrays.length == 1
                ? arrays[0].extent() != Node.UNKNOWN
                : arrays[0].length() != Node.UNKNOWN && arrays[1].length() != Node.UNKNOWN;
        if (!fuses) {
            store();
        }
        checkLengths(keyName, arrays[0], arrays[arrays.length - 1]);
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
        if (regions == null && large && spans.count() == 1 && extent() <= Storage.MAX_ARRAY_LENGTH) {
            regions = Regions.of(store(), bins, this::checkKey);
        }
        if (regions != null) {
            regions.forEach(callsUser, _ -> reader(sinks.apply(0)));
        } else {
            runDirectly(spans, sinks);
        }
    }

    /** Feeds the keys as they come, however large the table is. */
    void runDirectly(Spans spans, IntFunction<Sink> sinks) {
        Blocks.forEach(arrays, spans, callsUser, span -> reader(sinks.apply(span)));
    }

    private Blocks.Reader reader(Sink sink) {
        return (columns, from, count, _) -> {
            int[] keys = (int[]) columns[0].array();
            int first = columns[0].start() + from;
            try {
                sink.accept(keys, first, columns[columns.length - 1], from, count);
            } catch (ArrayIndexOutOfBoundsException failure) {
                // A pass of its own over the keys costs half as much as the work, and the JVM's message may be empty.
                for (int i = 0; i < count && sink.reached(i); i++) {
                    checkKey(keys[first + i]);
                }
                throw failure;
            }
        };
    }

    private void checkKey(int key) {
        if (key < 0 || key >= bins) {
            throw new IndexOutOfBoundsException(keyName + " " + key + " is out of bounds for length " + bins);
        }
    }
}
