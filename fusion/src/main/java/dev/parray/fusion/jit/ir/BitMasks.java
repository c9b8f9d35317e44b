package dev.parray.fusion.jit.ir;

import java.util.HashMap;
import java.util.Map;

/**
 * Stands in for masks where the JIT has none: each lane of a long vector is all ones or all zeros. Conditions are
 * still written and folded as booleans, and are translated where they are used.
 */
final class BitMasks {
    private final Builder code;
    private final Map<IrValue, IrValue> translated = new HashMap<>();

    BitMasks(Builder code) {
        this.code = code;
    }

    /** The condition that {@code bits} stands for. */
    IrValue conditionOf(IrValue bits) {
        IrValue condition = code.binary(Op.LESS, bits, 0);
        translated.put(condition, bits);
        return condition;
    }

    IrValue bitsOf(IrValue condition) {
        IrValue bits = translated.get(condition);
        if (bits == null) {
            bits = translate(condition);
            translated.put(condition, bits);
        }
        return bits;
    }

    IrValue select(IrValue condition, IrValue ifTrue, IrValue ifFalse) {
        Type bits = ifTrue.type().integral();
        IrValue base = code.reinterpret(ifFalse, bits);
        IrValue change = code.and(xor(code.reinterpret(ifTrue, bits), base), code.convert(bitsOf(condition), bits));
        return code.reinterpret(xor(base, change), ifTrue.type());
    }

    IrValue count(IrValue condition) {
        return code.negate(code.convert(code.foldLanes(Op.ADD, bitsOf(condition)), Type.INT));
    }

    private IrValue translate(IrValue condition) {
        Op op = condition.op();
        if (!condition.isVarying() || op == Op.BROADCAST) {
            return code.negate(code.convert(op == Op.BROADCAST ? condition.operand(0) : condition, Type.LONG));
        }
        IrValue left = condition.operand(0);
        if (op == Op.NOT) {
            return code.not(bitsOf(left));
        }
        IrValue right = condition.operand(1);
        if (!op.compares()) {
            return code.binary(op, bitsOf(left), bitsOf(right));
        }
        if (left.type().isIntegral()) {
            return spreadSign(compare(op, code.convert(left, Type.LONG), code.convert(right, Type.LONG)));
        }
        IrValue ordered = code.not(code.or(signIfNaN(left), signIfNaN(right)));
        return spreadSign(code.and(compare(op, orderKey(left), orderKey(right)), ordered));
    }

    /** The answer is the sign bit. */
    private IrValue compare(Op op, IrValue left, IrValue right) {
        IrValue differing = xor(left, right);
        IrValue difference = code.subtract(left, right);
        return switch (op) {
            case EQUAL -> code.not(code.or(differing, code.negate(differing)));
            case LESS_OR_EQUAL -> code.not(compare(Op.LESS, right, left));
            // Where the signs differ the subtraction may overflow, and the signs alone decide.
            default -> xor(difference, code.and(differing, xor(difference, op == Op.LESS ? left : right)));
        };
    }

    /** A long that orders as the number does, with one key for both zeros. */
    private IrValue orderKey(IrValue number) {
        IrValue negative = spreadSign(rawBits(number));
        return code.subtract(xor(magnitude(number), negative), negative);
    }

    private IrValue signIfNaN(IrValue number) {
        return code.subtract(rawBits(code.of(Double.POSITIVE_INFINITY)), magnitude(number));
    }

    private IrValue magnitude(IrValue number) {
        return code.binary(Op.AND, rawBits(number), Long.MAX_VALUE);
    }

    private IrValue rawBits(IrValue number) {
        return code.reinterpret(code.convert(number, Type.DOUBLE), Type.LONG);
    }

    private IrValue spreadSign(IrValue longs) {
        return code.negate(code.binary(Op.SHIFT_RIGHT_UNSIGNED, longs, Long.SIZE - 1));
    }

    private IrValue xor(IrValue left, IrValue right) {
        return code.binary(Op.XOR, left, right);
    }
}
