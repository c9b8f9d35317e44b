package dev.parray.fusion.jit.ir;

/** Converts vectors between longs and floating point on processors that have no instruction for it. */
final class Conversions {
    private static final int FRACTION_BITS = 52;

    private final Builder code;

    Conversions(Builder code) {
        this.code = code;
    }

    IrValue convert(IrValue vector, Type to) {
        Type from = vector.type();
        if (!code.cpu().hasAllLongInstructions()) {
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
    private IrValue toDouble(IrValue longs) {
        IrValue low = code.binary(Op.OR, code.binary(Op.AND, longs, 0xFFFF_FFFFL), Double.doubleToRawLongBits(0x1p52));
        IrValue high = code.binary(
                Op.XOR, code.binary(Op.SHIFT_RIGHT_UNSIGNED, longs, 32), Double.doubleToRawLongBits(0x1p84 + 0x1p63));
        IrValue exactHigh = code.subtract(code.reinterpret(high, Type.DOUBLE), code.of(0x1p84 + 0x1p63 + 0x1p52));
        return code.add(exactHigh, code.reinterpret(low, Type.DOUBLE));
    }

    /** A long too wide for a double first has its low bits gathered into one, so that it is rounded only once. */
    private IrValue toFloat(IrValue longs) {
        long lowBits = (1L << 11) - 1;
        IrValue sticky = code.binary(Op.ADD, code.binary(Op.AND, longs, lowBits), lowBits);
        IrValue shortened = code.binary(Op.AND, code.or(longs, sticky), ~lowBits);
        IrValue fits = code.binary(Op.BELOW, code.binary(Op.ADD, longs, 1L << 53), 1L << 54);
        return code.convert(toDouble(code.select(fits, longs, shortened)), Type.FLOAT);
    }

    /** Shifts the significand by the exponent, and then deals with the small, the large and NaN. */
    private IrValue toLong(IrValue doubles) {
        IrValue bits = code.reinterpret(doubles, Type.LONG);
        IrValue magnitudeBits = code.binary(Op.AND, bits, Long.MAX_VALUE);
        IrValue magnitude = code.reinterpret(magnitudeBits, Type.DOUBLE);
        IrValue significand = code.binary(Op.OR, code.binary(Op.SHIFT_LEFT, bits, 63 - FRACTION_BITS), Long.MIN_VALUE);
        IrValue exponent = code.binary(Op.SHIFT_RIGHT_UNSIGNED, magnitudeBits, FRACTION_BITS);
        IrValue distance = code.subtract(code.of(Double.MAX_EXPONENT + 63L), exponent);
        IrValue whole = code.graph.lanewise(Op.SHIFT_RIGHT_UNSIGNED, Type.LONG, null, significand, distance);
        IrValue signed = code.select(code.less(doubles, code.of(0.0)), code.negate(whole), whole);
        IrValue extreme = code.binary(Op.ADD, code.binary(Op.SHIFT_RIGHT_UNSIGNED, bits, 63), Long.MAX_VALUE);
        IrValue saturated = code.select(code.less(magnitude, code.of(0x1p63)), signed, extreme);
        return code.select(code.binary(Op.LESS_OR_EQUAL, code.of(1.0), magnitude), saturated, code.of(0L));
    }
}
