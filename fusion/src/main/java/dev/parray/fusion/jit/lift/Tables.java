package dev.parray.fusion.jit.lift;

import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/**
 * Reads two-dimensional arrays for kernels whose lanes are in different rows. They call these for dead lanes too, so
 * nothing throws: an element that does not exist is zero.
 */
public final class Tables {
    /** The length of a row that is null or does not exist. */
    static final int NO_ROW = -1;

    private Tables() {}

    public static int rowLength(@Nullable Object table, int row) {
        Object found = row(table, row);
        return found == null ? NO_ROW : Array.getLength(found);
    }

    public static double doubleAt(@Nullable Object table, int row, int column) {
        return row(table, row) instanceof double[] found && column >= 0 && column < found.length ? found[column] : 0;
    }

    public static float floatAt(@Nullable Object table, int row, int column) {
        return row(table, row) instanceof float[] found && column >= 0 && column < found.length ? found[column] : 0;
    }

    public static long longAt(@Nullable Object table, int row, int column) {
        return row(table, row) instanceof long[] found && column >= 0 && column < found.length ? found[column] : 0;
    }

    /** Reads every type that bytecode holds as an int. */
    public static int intAt(@Nullable Object table, int row, int column) {
        Object found = row(table, row);
        if (found == null || column < 0 || column >= Array.getLength(found)) {
            return 0;
        } else if (found instanceof int[] ints) {
            return ints[column];
        } else if (found instanceof byte[] bytes) {
            return bytes[column];
        } else if (found instanceof short[] shorts) {
            return shorts[column];
        } else if (found instanceof char[] chars) {
            return chars[column];
        }
        return ((boolean[]) found)[column] ? 1 : 0;
    }

    private static @Nullable Object row(@Nullable Object table, int row) {
        return table instanceof Object[] rows && row >= 0 && row < rows.length ? rows[row] : null;
    }
}
