package dev.parray.fusion.sort;

import dev.parray.fusion.bulk.Column;
import dev.parray.fusion.jit.ir.Type;
import java.util.Arrays;

/** Converts numbers to and from longs whose signed order is that of {@link Arrays#sort}. All NaNs get one key. */
public final class SortKeys {
    private static final long FLOAT_INFINITY = Float.floatToIntBits(Float.POSITIVE_INFINITY);
    private static final long FLOAT_NAN = Float.floatToIntBits(Float.NaN);
    private static final long DOUBLE_INFINITY = Double.doubleToLongBits(Double.POSITIVE_INFINITY);
    private static final long DOUBLE_NAN = Double.doubleToLongBits(Double.NaN);

    private SortKeys() {}

    /** Writes the keys of {@code count} elements, from element {@code from}, to the start of {@code keys}. */
    public static void encode(Column column, int from, int count, long[] keys) {
        int base = column.start() + from;
        if (column.array() instanceof int[] ints) {
            for (int i = 0; i < count; i++) {
                keys[i] = ints[base + i];
            }
        } else if (column.array() instanceof float[] floats) {
            for (int i = 0; i < count; i++) {
                keys[i] = Float.floatToRawIntBits(floats[base + i]);
            }
            flipNegatives(keys, count, Integer.MAX_VALUE, FLOAT_INFINITY, FLOAT_NAN);
        } else if (column.array() instanceof double[] doubles) {
            for (int i = 0; i < count; i++) {
                keys[i] = Double.doubleToRawLongBits(doubles[base + i]);
            }
            flipNegatives(keys, count, Long.MAX_VALUE, DOUBLE_INFINITY, DOUBLE_NAN);
        } else {
            System.arraycopy(column.array(), base, keys, 0, count);
        }
    }

    /** Writes the numbers that have the first {@code count} keys to a column, from element {@code from}. */
    static void decode(long[] keys, int count, Column column, int from) {
        int base = column.start() + from;
        if (column.array() instanceof int[] ints) {
            for (int i = 0; i < count; i++) {
                ints[base + i] = (int) keys[i];
            }
        } else if (column.array() instanceof float[] floats) {
            for (int i = 0; i < count; i++) {
                floats[base + i] = Float.intBitsToFloat(flipNegative((int) keys[i]));
            }
        } else if (column.array() instanceof double[] doubles) {
            for (int i = 0; i < count; i++) {
                doubles[base + i] = Double.longBitsToDouble(flipNegative(keys[i]));
            }
        } else {
            System.arraycopy(keys, 0, column.array(), base, count);
        }
    }

    /** Turns raw bits into keys. Only as a loop of its own, with no branch, does the JIT make this SIMD. */
    private static void flipNegatives(long[] keys, int count, long magnitude, long infinity, long notANumber) {
        for (int i = 0; i < count; i++) {
            long bits = keys[i];
            long isNaN = (infinity - (bits & magnitude)) >> 63;
            keys[i] = ((bits ^ ((bits >> 63) & magnitude)) & ~isNaN) | (notANumber & isNaN);
        }
    }

    /** The key of one element. */
    public static long of(Column column, int index) {
        int at = column.start() + index;
        return switch (column.type()) {
            case INT -> ((int[]) column.array())[at];
            case LONG -> ((long[]) column.array())[at];
            case FLOAT -> flipNegative(Float.floatToIntBits(((float[]) column.array())[at]));
            default -> flipNegative(Double.doubleToLongBits(((double[]) column.array())[at]));
        };
    }

    /**
     * The first element in a range whose key may be greater than {@code key}, or {@code to}. It compares the numbers
     * themselves, which is several times faster than encoding them. The key must be one that a number has.
     */
    @SuppressWarnings("IfChainToSwitch") // A pattern switch takes milliseconds to link.
    static int nextAbove(Column column, int from, int to, long key) {
        int index = column.start() + from;
        int end = column.start() + to;
        // The one key that the comparison of numbers gets wrong is that of -0.0, so the one below stands in for it.
        long limit = column.type().isFloating() && key == -1 ? -2 : key;
        if (column.array() instanceof int[] ints) {
            while (index < end && ints[index] <= (int) limit) {
                index++;
            }
        } else if (column.array() instanceof long[] longs) {
            while (index < end && longs[index] <= limit) {
                index++;
            }
        } else if (column.array() instanceof float[] floats) {
            float number = Float.intBitsToFloat(flipNegative((int) limit));
            while (index < end && floats[index] <= number) {
                index++;
            }
        } else if (column.array() instanceof double[] doubles) {
            double number = Double.longBitsToDouble(flipNegative(limit));
            while (index < end && doubles[index] <= number) {
                index++;
            }
        }
        return index - column.start();
    }

    /** The key of NaN in a floating type. */
    static long ofNaN(Type type) {
        return type == Type.FLOAT ? FLOAT_NAN : DOUBLE_NAN;
    }

    /** Sign and magnitude to two's complement, and back. */
    private static int flipNegative(int bits) {
        return bits ^ ((bits >> 31) >>> 1);
    }

    private static long flipNegative(long bits) {
        return bits ^ ((bits >> 63) >>> 1);
    }
}
