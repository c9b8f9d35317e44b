package dev.parray.fusion.jit.ir;

import java.math.BigInteger;

/**
 * Divides vectors of integers, which processors cannot. Whatever depends on a uniform divisor alone is pure, and so is
 * computed once outside the loop.
 */
final class IntegerDivision {
    private static final int SMALL_LONG_BITS = 48;

    private final Builder code;
    private final MathForms math;
    private final Op op;
    private final IrValue dividend;
    private final IrValue divisor;

    IntegerDivision(Builder code, Op op, IrValue dividend, IrValue divisor) {
        this.code = code;
        this.math = new MathForms(code);
        this.op = op;
        this.dividend = dividend;
        this.divisor = divisor;
    }

    IrValue rewrite() {
        if (divisor.isConstant() && Long.bitCount(Math.abs(divisor.bits())) == 1) {
            return byPowerOfTwo(Long.numberOfTrailingZeros(divisor.bits()));
        }
        if (dividend.type() == Type.INT) {
            // Doubles take fewer steps, but would halve the lanes of a kernel that has nothing else so wide.
            return code.lanes() * Double.SIZE <= code.cpu().vectorBits()
                    ? throughDoubles()
                    : inTwoSteps(Type.FLOAT, 0x1p-21);
        }
        if (!code.cpu().hasAllLongInstructions()) {
            return divisor.isVarying() ? code.graph.lanewise(op, Type.LONG, null, dividend, divisor) : byMultiplying();
        }
        // Most longs are counts, times or amounts, which a double holds with bits to spare.
        IrValue raised = code.binary(Op.ADD, dividend, 1L << SMALL_LONG_BITS);
        IrValue anyLarge = code.any(code.not(code.binary(Op.BELOW, raised, 2L << SMALL_LONG_BITS)));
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
    IrValue isExact() {
        int twos = Long.numberOfTrailingZeros(divisor.bits());
        IrValue exact = code.binary(Op.EQUAL, code.binary(Op.AND, dividend, (1L << twos) - 1), 0);
        long odd = Math.abs(divisor.bits() >> twos);
        if (odd == 1) {
            return exact;
        }
        long inverse = BigInteger.valueOf(odd)
                .modInverse(BigInteger.ONE.shiftLeft(Long.SIZE))
                .longValue();
        long largest = (dividend.type() == Type.INT ? Integer.MAX_VALUE : Long.MAX_VALUE) / odd;
        IrValue raised = code.binary(Op.ADD, code.binary(Op.MULTIPLY, dividend, inverse), largest);
        return code.and(exact, code.binary(Op.BELOW, raised, 2 * largest + 1));
    }

    /** A shift rounds down, so a negative dividend is first raised by one less than the divisor. */
    private IrValue byPowerOfTwo(int exponent) {
        long lowBits = (1L << exponent) - 1;
        IrValue raised = code.select(isNegative(dividend), code.binary(Op.ADD, dividend, lowBits), dividend);
        if (op == Op.REMAINDER) {
            return code.subtract(dividend, code.binary(Op.AND, raised, ~lowBits));
        }
        IrValue quotient = code.binary(Op.SHIFT_RIGHT, raised, exponent);
        return divisor.bits() < 0 ? code.negate(quotient) : quotient;
    }

    /**
     * The quotient of an int or a small long, if not whole, misses the next whole number by one part in 2^49 or more. So
     * a reciprocal that is one part in 2^51 too large outweighs every rounding error and never reaches that number.
     */
    private IrValue throughDoubles() {
        IrValue numerator = code.convert(dividend, Type.DOUBLE);
        IrValue denominator = code.convert(divisor, Type.DOUBLE);
        IrValue real = divisor.isVarying()
                ? code.binary(Op.DIVIDE, numerator, denominator)
                : code.multiply(numerator, code.binary(Op.DIVIDE, code.of(1 + 0x1p-51), denominator));
        IrValue quotient = code.convert(real, dividend.type());
        if (dividend.type() == Type.INT) {
            // The cast saturates where MIN_VALUE / -1 wraps.
            quotient = code.select(code.binary(Op.EQUAL, divisor, -1), code.negate(dividend), quotient);
        }
        return op == Op.DIVIDE ? quotient : code.subtract(dividend, code.multiply(quotient, divisor));
    }

    /** The reciprocal, scaled by 2^64, is at most 1 too small, and the magnitude of a dividend at most 2^63. */
    private IrValue byMultiplying() {
        IrValue size = math.abs(divisor);
        Callee divideUnsigned = Callee.ofStatic(Long.class, "divideUnsigned", long.class, long.class, long.class);
        IrValue reciprocal = size.isConstant()
                ? code.of(Long.divideUnsigned(-1, size.bits()))
                : code.call(divideUnsigned, code.of(-1L), size);
        IrValue magnitude = math.abs(dividend);
        IrValue quotient = math.unsignedMultiplyHigh(magnitude, reciprocal);
        return corrected(quotient, code.subtract(magnitude, code.multiply(quotient, size)), size);
    }

    /** The reciprocal is too small by more than all rounding errors. One step finds most bits, and a second the rest. */
    private IrValue inTwoSteps(Type real, double margin) {
        IrValue size = math.abs(divisor);
        IrValue reciprocal =
                code.binary(Op.DIVIDE, code.convert(code.of(1 - margin), real), math.abs(code.convert(divisor, real)));
        IrValue quotient = code.constant(size.type(), 0);
        IrValue rest = math.abs(dividend);
        for (int step = 0; step < 2; step++) {
            IrValue part = code.convert(code.multiply(math.abs(code.convert(rest, real)), reciprocal), size.type());
            quotient = code.add(quotient, part);
            rest = code.subtract(rest, code.multiply(part, size));
        }
        return corrected(quotient, rest, size);
    }

    /** Finishes an unsigned division whose quotient may be one too small, and gives the result its sign. */
    private IrValue corrected(IrValue quotient, IrValue rest, IrValue size) {
        IrValue exact = code.binary(Op.BELOW, rest, size);
        IrValue result = op == Op.DIVIDE
                ? code.select(exact, quotient, code.binary(Op.ADD, quotient, 1))
                : code.select(exact, rest, code.subtract(rest, size));
        boolean followsDividend = op == Op.REMAINDER || (divisor.isConstant() && divisor.bits() > 0);
        IrValue sign = followsDividend ? dividend : code.binary(Op.XOR, dividend, divisor);
        return code.select(isNegative(sign), code.negate(result), result);
    }

    private IrValue isNegative(IrValue value) {
        return code.binary(Op.LESS, value, 0);
    }
}
