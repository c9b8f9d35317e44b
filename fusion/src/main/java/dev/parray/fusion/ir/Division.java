package dev.parray.fusion.ir;

import dev.parray.fusion.simd.Machine;
import java.math.BigInteger;

/**
 * Divides vectors of integers, which processors cannot. Whatever depends on a uniform divisor alone is pure, and so is
 * computed once outside the loop.
 */
final class Division {
    private static final int SMALL_LONG_BITS = 48;

    private final Builder code;
    private final MathForms math;
    private final Op op;
    private final Value dividend;
    private final Value divisor;

    Division(Builder code, Op op, Value dividend, Value divisor) {
        this.code = code;
        this.math = new MathForms(code);
        this.op = op;
        this.dividend = dividend;
        this.divisor = divisor;
    }

    Value rewrite() {
        if (divisor.isConstant() && Long.bitCount(Math.abs(divisor.bits())) == 1) {
            return byPowerOfTwo(Long.numberOfTrailingZeros(divisor.bits()));
        }
        if (dividend.type() == Type.INT) {
            // Doubles take fewer steps, but would halve the lanes of a kernel that has nothing else so wide.
            return code.lanes() * Double.SIZE <= Machine.vectorBits()
                    ? throughDoubles()
                    : inTwoSteps(Type.FLOAT, 0x1p-21);
        }
        if (!Machine.hasAllLongInstructions()) {
            return divisor.isVarying() ? code.graph.lanewise(op, Type.LONG, null, dividend, divisor) : byMultiplying();
        }
        // Most longs are counts, times or amounts, which a double holds with bits to spare.
        Value raised = code.binary(Op.ADD, dividend, 1L << SMALL_LONG_BITS);
        Value anyLarge = code.any(code.not(code.binary(Op.BELOW, raised, 2L << SMALL_LONG_BITS)));
        Variable result = code.variable(throughDoubles(), true);
        code.begin();
        code.set(result, divisor.isVarying() ? inTwoSteps(Type.DOUBLE, 0x1p-50) : byMultiplying());
        code.endWhen(anyLarge);
        return code.get(result);
    }

    /**
     * Whether a constant divisor leaves no remainder, without dividing. Multiplying by the inverse of an odd number
     * modulo 2^n takes its multiples to their quotients, which are small, and so everything else to what is not.
     */
    Value isExact() {
        int twos = Long.numberOfTrailingZeros(divisor.bits());
        Value exact = code.binary(Op.EQUAL, code.binary(Op.AND, dividend, (1L << twos) - 1), 0);
        long odd = Math.abs(divisor.bits() >> twos);
        if (odd == 1) {
            return exact;
        }
        long inverse = BigInteger.valueOf(odd)
                .modInverse(BigInteger.ONE.shiftLeft(Long.SIZE))
                .longValue();
        long largest = (dividend.type() == Type.INT ? Integer.MAX_VALUE : Long.MAX_VALUE) / odd;
        Value raised = code.binary(Op.ADD, code.binary(Op.MULTIPLY, dividend, inverse), largest);
        return code.and(exact, code.binary(Op.BELOW, raised, 2 * largest + 1));
    }

    /** A shift rounds down, so a negative dividend is first raised by one less than the divisor. */
    private Value byPowerOfTwo(int exponent) {
        long lowBits = (1L << exponent) - 1;
        Value raised = code.select(isNegative(dividend), code.binary(Op.ADD, dividend, lowBits), dividend);
        if (op == Op.REMAINDER) {
            return code.subtract(dividend, code.binary(Op.AND, raised, ~lowBits));
        }
        Value quotient = code.binary(Op.SHIFT_RIGHT, raised, exponent);
        return divisor.bits() < 0 ? code.negate(quotient) : quotient;
    }

    /**
     * The quotient of an int or a small long, if not whole, misses the next whole number by one part in 2^49 or more. So
     * a reciprocal that is one part in 2^51 too large outweighs every rounding error and never reaches that number.
     */
    private Value throughDoubles() {
        Value numerator = code.convert(dividend, Type.DOUBLE);
        Value denominator = code.convert(divisor, Type.DOUBLE);
        Value real = divisor.isVarying()
                ? code.binary(Op.DIVIDE, numerator, denominator)
                : code.multiply(numerator, code.binary(Op.DIVIDE, code.of(1 + 0x1p-51), denominator));
        Value quotient = code.convert(real, dividend.type());
        if (dividend.type() == Type.INT) {
            // The cast saturates where MIN_VALUE / -1 wraps.
            quotient = code.select(code.binary(Op.EQUAL, divisor, -1), code.negate(dividend), quotient);
        }
        return op == Op.DIVIDE ? quotient : code.subtract(dividend, code.multiply(quotient, divisor));
    }

    /** The reciprocal, scaled by 2^64, is at most 1 too small, and the magnitude of a dividend at most 2^63. */
    private Value byMultiplying() {
        Value size = math.abs(divisor);
        Callee divideUnsigned = Callee.ofStatic(Long.class, "divideUnsigned", long.class, long.class, long.class);
        Value reciprocal = size.isConstant()
                ? code.of(Long.divideUnsigned(-1, size.bits()))
                : code.call(divideUnsigned, code.of(-1L), size);
        Value magnitude = math.abs(dividend);
        Value quotient = math.unsignedMultiplyHigh(magnitude, reciprocal);
        return corrected(quotient, code.subtract(magnitude, code.multiply(quotient, size)), size);
    }

    /** The reciprocal is too small by more than all rounding errors. One step finds most bits, and a second the rest. */
    private Value inTwoSteps(Type real, double margin) {
        Value size = math.abs(divisor);
        Value reciprocal =
                code.binary(Op.DIVIDE, code.convert(code.of(1 - margin), real), math.abs(code.convert(divisor, real)));
        Value quotient = code.constant(size.type(), 0);
        Value rest = math.abs(dividend);
        for (int step = 0; step < 2; step++) {
            Value part = code.convert(code.multiply(math.abs(code.convert(rest, real)), reciprocal), size.type());
            quotient = code.add(quotient, part);
            rest = code.subtract(rest, code.multiply(part, size));
        }
        return corrected(quotient, rest, size);
    }

    /** Finishes an unsigned division whose quotient may be one too small, and gives the result its sign. */
    private Value corrected(Value quotient, Value rest, Value size) {
        Value exact = code.binary(Op.BELOW, rest, size);
        Value result = op == Op.DIVIDE
                ? code.select(exact, quotient, code.binary(Op.ADD, quotient, 1))
                : code.select(exact, rest, code.subtract(rest, size));
        boolean followsDividend = op == Op.REMAINDER || (divisor.isConstant() && divisor.bits() > 0);
        Value sign = followsDividend ? dividend : code.binary(Op.XOR, dividend, divisor);
        return code.select(isNegative(sign), code.negate(result), result);
    }

    private Value isNegative(Value value) {
        return code.binary(Op.LESS, value, 0);
    }
}
