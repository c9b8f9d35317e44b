package dev.parray.fusion.jit.emit;

import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Inputs on which arithmetic tends to go wrong. */
final class Samples {
    /** Enough for every pair of edge values, and as many random ones. */
    static final int LENGTH = 8192;

    private static final long[] INTEGERS = {
        0,
        1,
        2,
        3,
        7,
        10,
        31,
        32,
        33,
        49,
        63,
        64,
        255,
        1_000_000_007,
        (1 << 24) + 1,
        Integer.MAX_VALUE,
        1L << 31,
        (1L << 32) + 2,
        (1L << 53) + 1,
        (1L << 60) + (1L << 36) + 1,
        1L << 62,
        Long.MAX_VALUE - 1,
        Long.MAX_VALUE,
        Long.MIN_VALUE
    };
    private static final double[] REALS = {
        0,
        Double.MIN_VALUE,
        Float.MIN_VALUE,
        0.1,
        0.49999999999999994,
        0.49999997f,
        0.5,
        1,
        1.5,
        2,
        2.5,
        3,
        0x1p23 - 0.5,
        0x1p23 + 1,
        0x1p31 - 0.5,
        0x1p31,
        3e9,
        0x1p52 - 0.5,
        0x1p52 + 1,
        0x1p63 - 1024,
        0x1p63,
        0x1p64,
        Float.MAX_VALUE,
        Double.MAX_VALUE,
        Double.POSITIVE_INFINITY,
        Double.NaN
    };

    private Samples() {}

    static List<Object> edges(Type type) {
        List<Object> edges = new ArrayList<>();
        for (int sign = 1; sign >= -1; sign -= 2) {
            for (int at = 0; at < (type.isFloating() ? REALS.length : INTEGERS.length); at++) {
                edges.add(type.isFloating() ? box(type, sign * REALS[at]) : box(type, sign * INTEGERS[at]));
            }
        }
        return edges.stream().distinct().toList();
    }

    /** An array for the operand at {@code position}. Those for positions 0 and 1 begin with every pair of edges. */
    static Object column(Type type, int position) {
        List<Object> edges = edges(type);
        SplittableRandom random = new SplittableRandom(position);
        Object column = Storage.arrayOf(type).newArray(LENGTH);
        for (int at = 0; at < LENGTH; at++) {
            int edge = position == 0 ? at : position == 1 ? at / 64 : random.nextInt(64);
            long bits = random.nextLong() >> random.nextInt(Long.SIZE);
            Number any = type.isFloating() ? (Number) Math.scalb((double) bits, -random.nextInt(40)) : (Number) bits;
            Array.set(column, at, at < LENGTH / 2 ? edges.get(edge % 64 % edges.size()) : box(type, any));
        }
        return column;
    }

    static Object box(Type type, Number number) {
        return switch (type) {
            case INT -> Integer.valueOf(number.intValue());
            case LONG -> Long.valueOf(number.longValue());
            case FLOAT -> Float.valueOf(number.floatValue());
            case DOUBLE -> Double.valueOf(number.doubleValue());
            default -> Boolean.valueOf((number.longValue() & 1) != 0);
        };
    }

    static Object valueOf(IrValue constant) {
        long bits = constant.bits();
        return switch (constant.type()) {
            case FLOAT -> Float.valueOf(Float.intBitsToFloat((int) bits));
            case DOUBLE -> Double.valueOf(Double.longBitsToDouble(bits));
            default -> box(constant.type(), bits);
        };
    }

    static IrValue constant(Builder code, Object boxed) {
        return switch (boxed) {
            case Integer number -> code.of(number);
            case Long number -> code.of(number);
            case Float number -> code.of(number);
            case Double number -> code.of(number);
            default -> code.of((Boolean) boxed);
        };
    }
}
