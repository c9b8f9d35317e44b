package dev.parray.fusion.ir;

import dev.parray.fusion.simd.Machine;

/** Converts vectors between longs and floating point on processors that have no instruction for it. */
final class Conversions {
    private static final int FRACTION_BITS = 52;

    private final Builder code;

    Conversions(Builder code) {
        this.code = code;
    }

    Value convert(Value vector, Type to) {
        Type from = vector.type();
        if (!Machine.hasAllLongInstructions()) {
            if (from == Type.LONG && to.isFloating()) {
                return to == Type.DOUBLE ? toDouble(vector) : toFloat(vector);
            }
            if (from.isFloating() && to == Type.LONG) {
                return toLong(code.convert(vector, Type.DOUBLE));
            }
        }
        return code.graph.lanewise(Op.CONVERT, to, null, vector);
    }

    /** Each half becomes the fraction of a large double. Taking the large parts away is exact, so only the sum rounds. */
    private Value toDouble(Value longs) {
        Value low = code.binary(Op.OR, code.binary(Op.AND, longs, 0xFFFF_FFFFL), Double.doubleToRawLongBits(0x1p52));
        Value high = code.binary(
                Op.XOR, code.binary(Op.SHIFT_RIGHT_UNSIGNED, longs, 32), Double.doubleToRawLongBits(0x1p84 + 0x1p63));
        Value exactHigh = code.subtract(code.reinterpret(high, Type.DOUBLE), code.of(0x1p84 + 0x1p63 + 0x1p52));
        return code.add(exactHigh, code.reinterpret(low, Type.DOUBLE));
    }

    /** A long too wide for a double first has its low bits gathered into one, so that it is rounded only once. */
    private Value toFloat(Value longs) {
        long lowBits = (1L << 11) - 1;
        Value sticky = code.binary(Op.ADD, code.binary(Op.AND, longs, lowBits), lowBits);
        Value shortened = code.binary(Op.AND, code.or(longs, sticky), ~lowBits);
        Value fits = code.binary(Op.BELOW, code.binary(Op.ADD, longs, 1L << 53), 1L << 54);
        return code.convert(toDouble(code.select(fits, longs, shortened)), Type.FLOAT);
    }

    /** Shifts the significand by the exponent, and then deals with the small, the large and NaN. */
    private Value toLong(Value doubles) {
        Value bits = code.reinterpret(doubles, Type.LONG);
        Value magnitudeBits = code.binary(Op.AND, bits, Long.MAX_VALUE);
        Value magnitude = code.reinterpret(magnitudeBits, Type.DOUBLE);
        Value significand = code.binary(Op.OR, code.binary(Op.SHIFT_LEFT, bits, 63 - FRACTION_BITS), Long.MIN_VALUE);
        Value exponent = code.binary(Op.SHIFT_RIGHT_UNSIGNED, magnitudeBits, FRACTION_BITS);
        Value distance = code.subtract(code.of(Double.MAX_EXPONENT + 63L), exponent);
        Value whole = code.graph.lanewise(Op.SHIFT_RIGHT_UNSIGNED, Type.LONG, null, significand, distance);
        Value signed = code.select(code.less(doubles, code.of(0.0)), code.negate(whole), whole);
        Value extreme = code.binary(Op.ADD, code.binary(Op.SHIFT_RIGHT_UNSIGNED, bits, 63), Long.MAX_VALUE);
        Value saturated = code.select(code.less(magnitude, code.of(0x1p63)), signed, extreme);
        return code.select(code.binary(Op.LESS_OR_EQUAL, code.of(1.0), magnitude), saturated, code.of(0L));
    }
}
