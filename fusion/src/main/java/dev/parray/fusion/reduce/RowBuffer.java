package dev.parray.fusion.reduce;

import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.jit.ir.Storage;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;

/** Gathers rows side by side for one thread. A lifted kernel writes into its array; a scalar one hands it nodes. */
public final class RowBuffer {
    /** Small enough to stay in cache, and large enough that pieces are few. */
    private static final int FULL_CAPACITY = 4 * Reductions.BLOCK;

    private final Storage storage;
    private final Function<Node, Object> store;
    private Object array;
    private int capacity;
    private int size;
    private int[] lengths = new int[16];
    private int rows;
    private Pieces finished = Pieces.NONE;

    RowBuffer(Storage storage, Function<Node, Object> store) {
        this.storage = storage;
        this.store = store;
        this.array = storage.newArray(0);
    }

    /** The array, with room from {@link #size()} for a row of at most one block. */
    public Object reserve(int length) {
        if (size + length + Pack.SLACK > capacity) {
            flush();
            if (capacity < FULL_CAPACITY) {
                capacity = Math.min(FULL_CAPACITY, 4 * Math.max(capacity, length + Pack.SLACK));
                array = storage.newArray(capacity);
            }
        }
        return array;
    }

    public int size() {
        return size;
    }

    /** Accepts the elements written up to {@code end} as a row. */
    public void commit(int end) {
        noteRow(end - size);
        size = end;
    }

    /** Evaluates a row and adds it. */
    public void add(Node row) {
        Object elements = store.apply(row);
        int length = Array.getLength(elements);
        if (length > Reductions.BLOCK) {
            flush();
            finished = finished.then(Pieces.of(elements, length));
            noteRow(length);
        } else {
            Object room = reserve(length);
            System.arraycopy(elements, 0, room, size, length);
            commit(size + length);
        }
    }

    /** Whether the one row in this buffer is not what {@code row} gives. Empties the buffer. */
    public boolean differsFrom(Node row) {
        Object mine = copy(storage, array, size);
        size = 0;
        rows = 0;
        return !Objects.deepEquals(mine, store.apply(row));
    }

    /** Gives an action that drops whatever is added from now on. */
    Runnable mark() {
        flush();
        Pieces before = finished;
        int rowsBefore = rows;
        return () -> {
            finished = before;
            rows = rowsBefore;
            size = 0;
        };
    }

    /** Everything added since the last call. */
    Pieces take() {
        flush();
        Pieces taken = finished.then(Pieces.ofRowLengths(Arrays.copyOf(lengths, rows)));
        finished = Pieces.NONE;
        rows = 0;
        return taken;
    }

    /** The JIT does not clear an array that a copy fills at once. */
    static Object copy(Storage storage, Object array, int length) {
        return switch (storage) {
            case INTS -> Arrays.copyOf((int[]) array, length);
            case LONGS -> Arrays.copyOf((long[]) array, length);
            case FLOATS -> Arrays.copyOf((float[]) array, length);
            case DOUBLES -> Arrays.copyOf((double[]) array, length);
            default -> Arrays.copyOf((Object[]) array, length);
        };
    }

    private void noteRow(int length) {
        if (rows == lengths.length) {
            lengths = Arrays.copyOf(lengths, 2 * rows);
        }
        lengths[rows++] = length;
    }

    private void flush() {
        if (size > 0) {
            finished = finished.then(Pieces.copyOf(storage, array, size));
            size = 0;
        }
    }
}
