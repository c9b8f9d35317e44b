package dev.parray.algorithm;

import dev.parray.fusion.ir.Type;
import java.util.Arrays;

/** Converts numbers to and from longs whose signed order is that of {@link Arrays#sort}. All NaNs get one key. */
final class SortKeys {
    private SortKeys() {}

    /** Writes the keys of {@code count} elements, from element {@code from}, to the start of {@code keys}. */
    static void encode(Column column, int from, int count, long[] keys) {
        int base = column.start() + from;
        if (column.array() instanceof int[] ints) {
            for (int i = 0; i < count; i++) {
                keys[i] = ints[base + i];
            }
        } else if (column.array() instanceof float[] floats) {
            for (int i = 0; i < count; i++) {
                keys[i] = flipNegative(Float.floatToIntBits(floats[base + i]));
            }
        } else if (column.array() instanceof double[] doubles) {
            for (int i = 0; i < count; i++) {
                keys[i] = flipNegative(Double.doubleToLongBits(doubles[base + i]));
            }
        } else {
            System.arraycopy(column.array(), base, keys, 0, count);
        }
    }

    /** Writes the numbers that have the given keys to {@code target}, from index {@code at}. */
    static void decode(long[] keys, int from, int count, Object target, int at) {
        if (target instanceof int[] ints) {
            for (int i = 0; i < count; i++) {
                ints[at + i] = (int) keys[from + i];
            }
        } else if (target instanceof float[] floats) {
            for (int i = 0; i < count; i++) {
                floats[at + i] = Float.intBitsToFloat(flipNegative((int) keys[from + i]));
            }
        } else if (target instanceof double[] doubles) {
            for (int i = 0; i < count; i++) {
                doubles[at + i] = Double.longBitsToDouble(flipNegative(keys[from + i]));
            }
        } else {
            System.arraycopy(keys, from, target, at, count);
        }
    }

    /** The key of one element. */
    static long of(Column column, int index) {
        long[] key = new long[1];
        encode(column, index, 1, key);
        return key[0];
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
        return type == Type.FLOAT ? Float.floatToIntBits(Float.NaN) : Double.doubleToLongBits(Double.NaN);
    }

    /** Sign and magnitude to two's complement, and back. */
    private static int flipNegative(int bits) {
        return bits ^ ((bits >> 31) >>> 1);
    }

    private static long flipNegative(long bits) {
        return bits ^ ((bits >> 63) >>> 1);
    }
}
