package dev.parray.algorithm;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Combines values into a table with a user's operator. Long inputs get a copy of {@link FoldLoops} for each class of
 * operator: a call site that sees one class is inlined, and one that sees many costs more than the rest of the loop.
 */
abstract class Fold implements Binning.Sink {
    private static final int SHORTEST_SPECIALISED = 512;

    /** Kept on the operator's class, so that it goes when that does. */
    private static final ClassValue<Fold> SPECIALISED = new ClassValue<>() {
        @Override
        protected Fold computeValue(Class<?> operatorClass) {
            try (InputStream file = Fold.class.getResourceAsStream("FoldLoops.class")) {
                byte[] bytes = Objects.requireNonNull(file).readAllBytes();
                Class<?> copy =
                        MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
                return (Fold) copy.getDeclaredConstructor().newInstance();
            } catch (IOException | ReflectiveOperationException e) {
                throw new IllegalStateException("cannot copy the class FoldLoops", e);
            }
        }
    };

    final Column table;
    final Object operator;

    /** Which bins hold a value, or null once all do. */
    private boolean @Nullable [] used;

    private int unusedCount;

    /** Copies of a block whose keys and values start at different indices. */
    private int[] alignedKeys = {};

    private @Nullable Column alignedValues;

    Fold(Column table, boolean @Nullable [] used, Object operator) {
        this.table = table;
        this.used = used;
        this.unusedCount = used == null ? 0 : used.length;
        this.operator = operator;
    }

    /** A model for {@link #over}. */
    static Fold suiting(Object operator, long length) {
        return length < SHORTEST_SPECIALISED ? new FoldLoops() : SPECIALISED.get(operator.getClass());
    }

    /** A fold of this one's class. */
    abstract Fold over(Column table, boolean @Nullable [] used, Object operator);

    /** Combines bins that hold a value with one more each. A key and its value have the same index. */
    abstract void fold(int[] keys, int from, int to, Object values);

    /** The same where {@code flags} says which bins hold a value. */
    abstract void foldOrStart(int[] keys, int from, int to, Object values, boolean[] flags);

    /** Combines one bin that holds a value with a range of values. */
    abstract void foldRun(int bin, Object values, int from, int to);

    @Override
    public final void accept(int[] keys, int first, Column values, int from, int count) {
        if (first != values.start() + from) {
            // The loops are slower with an index for each array.
            if (alignedValues == null || alignedKeys.length < count) {
                alignedKeys = new int[count];
                alignedValues = values.newColumn(count);
            }
            System.arraycopy(keys, first, alignedKeys, 0, count);
            values.copy(from, count, alignedValues, 0);
            accept(alignedKeys, 0, alignedValues, 0, count);
        } else if (used == null) {
            fold(keys, first, first + count, values.array());
        } else {
            foldOrStart(keys, first, first + count, values.array(), used);
        }
    }

    @Override
    public final void acceptRun(int[] keys, int first, Column values, int from, int count) {
        accept(keys, first, values, from, 1);
        int base = values.start() + from;
        foldRun(keys[first], values.array(), base + 1, base + count);
    }

    /** Stands in for the JVM's check, whose failure could not be told from the operator's. */
    static int checked(int key, int bins) {
        return Binning.checkKey("key", key, bins);
    }

    /** Notes that a bin gets a value, and returns whether it is the first. */
    final boolean claim(boolean[] flags, int bin) {
        if (flags[bin]) {
            return false;
        }
        flags[bin] = true;
        if (--unusedCount == 0) {
            used = null;
        }
        return true;
    }

    /** Lists the bins of a range that hold a value, and those values. Returns how many there are. */
    final int listUsed(int from, int count, int[] bins, Column values) {
        int listed = 0;
        for (int bin = from; bin < from + count; bin++) {
            bins[listed] = bin;
            listed += used == null || used[bin] ? 1 : 0;
        }
        table.pick(0, bins, 0, values.slice(0, listed));
        return listed;
    }
}
