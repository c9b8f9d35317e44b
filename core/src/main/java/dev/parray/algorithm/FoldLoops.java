package dev.parray.algorithm;

import dev.parray.function.PFloatBinaryOperator;
import dev.parray.fusion.ir.Type;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** The loops of a {@link Fold}. It is copied as a hidden class, so it has no lambda and no nested class. */
final class FoldLoops extends Fold {
    FoldLoops() {
        this(Column.whole(Type.INT, new int[0]), null, "");
    }

    private FoldLoops(Column table, boolean @Nullable [] used, Object operator) {
        super(table, used, operator);
    }

    @Override
    Fold over(Column table, boolean @Nullable [] used, Object operator) {
        return new FoldLoops(table, used, operator);
    }

    @Override
    @SuppressWarnings("IfChainToSwitch") // A pattern switch takes milliseconds to link, in every copy.
    public void accept(int[] keys, int first, Column values, int from, int count) {
        int base = values.start() + from;
        if (values.array() instanceof int[] ints) {
            fold(keys, first, ints, base, count);
        } else if (values.array() instanceof long[] longs) {
            fold(keys, first, longs, base, count);
        } else if (values.array() instanceof float[] floats) {
            fold(keys, first, floats, base, count);
        } else if (values.array() instanceof double[] doubles) {
            fold(keys, first, doubles, base, count);
        } else {
            fold(keys, first, (Object[]) values.array(), base, count);
        }
    }

    private void fold(int[] keys, int first, int[] values, int base, int count) {
        int[] ints = (int[]) table.array();
        IntBinaryOperator combine = (IntBinaryOperator) operator;
        int i = 0;
        try {
            for (boolean[] flags = used; flags != null && i < count; i++) {
                int bin = keys[first + i];
                ints[bin] = claim(flags, bin) ? values[base + i] : combine.applyAsInt(ints[bin], values[base + i]);
            }
            for (; i < count; i++) {
                int bin = keys[first + i];
                ints[bin] = combine.applyAsInt(ints[bin], values[base + i]);
            }
        } finally {
            progress = i;
        }
    }

    private void fold(int[] keys, int first, long[] values, int base, int count) {
        long[] longs = (long[]) table.array();
        LongBinaryOperator combine = (LongBinaryOperator) operator;
        int i = 0;
        try {
            for (boolean[] flags = used; flags != null && i < count; i++) {
                int bin = keys[first + i];
                longs[bin] = claim(flags, bin) ? values[base + i] : combine.applyAsLong(longs[bin], values[base + i]);
            }
            for (; i < count; i++) {
                int bin = keys[first + i];
                longs[bin] = combine.applyAsLong(longs[bin], values[base + i]);
            }
        } finally {
            progress = i;
        }
    }

    private void fold(int[] keys, int first, float[] values, int base, int count) {
        float[] floats = (float[]) table.array();
        PFloatBinaryOperator combine = (PFloatBinaryOperator) operator;
        int i = 0;
        try {
            for (boolean[] flags = used; flags != null && i < count; i++) {
                int bin = keys[first + i];
                floats[bin] =
                        claim(flags, bin) ? values[base + i] : combine.applyAsFloat(floats[bin], values[base + i]);
            }
            for (; i < count; i++) {
                int bin = keys[first + i];
                floats[bin] = combine.applyAsFloat(floats[bin], values[base + i]);
            }
        } finally {
            progress = i;
        }
    }

    private void fold(int[] keys, int first, double[] values, int base, int count) {
        double[] doubles = (double[]) table.array();
        DoubleBinaryOperator combine = (DoubleBinaryOperator) operator;
        int i = 0;
        try {
            for (boolean[] flags = used; flags != null && i < count; i++) {
                int bin = keys[first + i];
                doubles[bin] =
                        claim(flags, bin) ? values[base + i] : combine.applyAsDouble(doubles[bin], values[base + i]);
            }
            for (; i < count; i++) {
                int bin = keys[first + i];
                doubles[bin] = combine.applyAsDouble(doubles[bin], values[base + i]);
            }
        } finally {
            progress = i;
        }
    }

    @SuppressWarnings("unchecked") // The operator takes the elements of its own array.
    private void fold(int[] keys, int first, Object[] values, int base, int count) {
        Object[] objects = (Object[]) table.array();
        BinaryOperator<Object> combine = (BinaryOperator<Object>) operator;
        int i = 0;
        try {
            for (boolean[] flags = used; flags != null && i < count; i++) {
                int bin = keys[first + i];
                objects[bin] = claim(flags, bin) ? values[base + i] : combine.apply(objects[bin], values[base + i]);
            }
            for (; i < count; i++) {
                int bin = keys[first + i];
                objects[bin] = combine.apply(objects[bin], values[base + i]);
            }
        } finally {
            progress = i;
        }
    }
}
