package dev.parray.algorithm;

import dev.parray.function.PFloatBinaryOperator;
import dev.parray.fusion.ir.Type;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** The loops of a {@link Fold}. It is copied as a hidden class, so it has no lambda and no nested class. */
@SuppressWarnings({
    "IfChainToSwitch", // A pattern switch takes milliseconds to link, in every copy.
    "unchecked" // The operator takes the elements of its own array.
})
final class FoldLoops extends Fold {
    FoldLoops() {
        this(Column.allocate(Type.INT, 0), null, "");
    }

    private FoldLoops(Column table, boolean @Nullable [] used, Object operator) {
        super(table, used, operator);
    }

    @Override
    Fold over(Column table, boolean @Nullable [] used, Object operator) {
        return new FoldLoops(table, used, operator);
    }

    @Override
    void fold(int[] keys, int from, int to, Object values) {
        if (values instanceof int[] ints) {
            int[] totals = (int[]) table.array();
            IntBinaryOperator combine = (IntBinaryOperator) operator;
            for (int i = from; i < to; i++) {
                int bin = checked(keys[i], totals.length);
                totals[bin] = combine.applyAsInt(totals[bin], ints[i]);
            }
        } else if (values instanceof long[] longs) {
            long[] totals = (long[]) table.array();
            LongBinaryOperator combine = (LongBinaryOperator) operator;
            for (int i = from; i < to; i++) {
                int bin = checked(keys[i], totals.length);
                totals[bin] = combine.applyAsLong(totals[bin], longs[i]);
            }
        } else if (values instanceof float[] floats) {
            float[] totals = (float[]) table.array();
            PFloatBinaryOperator combine = (PFloatBinaryOperator) operator;
            for (int i = from; i < to; i++) {
                int bin = checked(keys[i], totals.length);
                totals[bin] = combine.applyAsFloat(totals[bin], floats[i]);
            }
        } else if (values instanceof double[] doubles) {
            double[] totals = (double[]) table.array();
            DoubleBinaryOperator combine = (DoubleBinaryOperator) operator;
            for (int i = from; i < to; i++) {
                int bin = checked(keys[i], totals.length);
                totals[bin] = combine.applyAsDouble(totals[bin], doubles[i]);
            }
        } else if (values instanceof Object[] objects) {
            Object[] totals = (Object[]) table.array();
            BinaryOperator<Object> combine = (BinaryOperator<Object>) operator;
            for (int i = from; i < to; i++) {
                int bin = checked(keys[i], totals.length);
                totals[bin] = combine.apply(totals[bin], objects[i]);
            }
        }
    }

    @Override
    void foldOrStart(int[] keys, int from, int to, Object values, boolean[] flags) {
        if (values instanceof int[] ints) {
            int[] totals = (int[]) table.array();
            IntBinaryOperator combine = (IntBinaryOperator) operator;
            for (int i = from; i < to; i++) {
                int bin = checked(keys[i], flags.length);
                totals[bin] = claim(flags, bin) ? ints[i] : combine.applyAsInt(totals[bin], ints[i]);
            }
        } else if (values instanceof long[] longs) {
            long[] totals = (long[]) table.array();
            LongBinaryOperator combine = (LongBinaryOperator) operator;
            for (int i = from; i < to; i++) {
                int bin = checked(keys[i], flags.length);
                totals[bin] = claim(flags, bin) ? longs[i] : combine.applyAsLong(totals[bin], longs[i]);
            }
        } else if (values instanceof float[] floats) {
            float[] totals = (float[]) table.array();
            PFloatBinaryOperator combine = (PFloatBinaryOperator) operator;
            for (int i = from; i < to; i++) {
                int bin = checked(keys[i], flags.length);
                totals[bin] = claim(flags, bin) ? floats[i] : combine.applyAsFloat(totals[bin], floats[i]);
            }
        } else if (values instanceof double[] doubles) {
            double[] totals = (double[]) table.array();
            DoubleBinaryOperator combine = (DoubleBinaryOperator) operator;
            for (int i = from; i < to; i++) {
                int bin = checked(keys[i], flags.length);
                totals[bin] = claim(flags, bin) ? doubles[i] : combine.applyAsDouble(totals[bin], doubles[i]);
            }
        } else if (values instanceof Object[] objects) {
            Object[] totals = (Object[]) table.array();
            BinaryOperator<Object> combine = (BinaryOperator<Object>) operator;
            for (int i = from; i < to; i++) {
                int bin = checked(keys[i], flags.length);
                totals[bin] = claim(flags, bin) ? objects[i] : combine.apply(totals[bin], objects[i]);
            }
        }
    }

    @Override
    void foldRun(int bin, Object values, int from, int to) {
        if (values instanceof int[] ints) {
            int[] totals = (int[]) table.array();
            IntBinaryOperator combine = (IntBinaryOperator) operator;
            int total = totals[bin];
            for (int i = from; i < to; i++) {
                total = combine.applyAsInt(total, ints[i]);
            }
            totals[bin] = total;
        } else if (values instanceof long[] longs) {
            long[] totals = (long[]) table.array();
            LongBinaryOperator combine = (LongBinaryOperator) operator;
            long total = totals[bin];
            for (int i = from; i < to; i++) {
                total = combine.applyAsLong(total, longs[i]);
            }
            totals[bin] = total;
        } else if (values instanceof float[] floats) {
            float[] totals = (float[]) table.array();
            PFloatBinaryOperator combine = (PFloatBinaryOperator) operator;
            float total = totals[bin];
            for (int i = from; i < to; i++) {
                total = combine.applyAsFloat(total, floats[i]);
            }
            totals[bin] = total;
        } else if (values instanceof double[] doubles) {
            double[] totals = (double[]) table.array();
            DoubleBinaryOperator combine = (DoubleBinaryOperator) operator;
            double total = totals[bin];
            for (int i = from; i < to; i++) {
                total = combine.applyAsDouble(total, doubles[i]);
            }
            totals[bin] = total;
        } else if (values instanceof Object[] objects) {
            Object[] totals = (Object[]) table.array();
            BinaryOperator<Object> combine = (BinaryOperator<Object>) operator;
            Object total = totals[bin];
            for (int i = from; i < to; i++) {
                total = combine.apply(total, objects[i]);
            }
            totals[bin] = total;
        }
    }
}
