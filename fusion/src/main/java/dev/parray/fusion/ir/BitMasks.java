package dev.parray.fusion.ir;

import java.util.HashMap;
import java.util.Map;

/**
 * Stands in for masks where the JIT has none: each lane of a long vector is all ones or all zeros. Conditions are
 * still written and folded as booleans, and are translated where they are used.
 */
final class BitMasks {
    private final Builder code;
    private final Map<Value, Value> translated = new HashMap<>();

    BitMasks(Builder code) {
        this.code = code;
    }

    /** The condition that {@code bits} stands for. */
    Value conditionOf(Value bits) {
        Value condition = code.binary(Op.LESS, bits, 0);
        translated.put(condition, bits);
        return condition;
    }

    Value bitsOf(Value condition) {
        Value bits = translated.get(condition);
        if (bits == null) {
            bits = translate(condition);
            translated.put(condition, bits);
        }
        return bits;
    }

    Value select(Value condition, Value ifTrue, Value ifFalse) {
        Type bits = ifTrue.type().integral();
        Value base = code.reinterpret(ifFalse, bits);
        Value change = code.and(xor(code.reinterpret(ifTrue, bits), base), code.convert(bitsOf(condition), bits));
        return code.reinterpret(xor(base, change), ifTrue.type());
    }

    Value count(Value condition) {
        return code.negate(code.convert(code.foldLanes(Op.ADD, bitsOf(condition)), Type.INT));
    }

    private Value translate(Value condition) {
        Op op = condition.op();
        if (!condition.isVarying() || op == Op.BROADCAST) {
            return code.negate(code.convert(op == Op.BROADCAST ? condition.operand(0) : condition, Type.LONG));
        }
        Value left = condition.operand(0);
        if (op == Op.NOT) {
            return code.not(bitsOf(left));
        }
        Value right = condition.operand(1);
        if (!op.compares()) {
            return code.binary(op, bitsOf(left), bitsOf(right));
        }
        if (left.type().isIntegral()) {
            return spreadSign(compare(op, code.convert(left, Type.LONG), code.convert(right, Type.LONG)));
        }
        Value ordered = code.not(code.or(signIfNaN(left), signIfNaN(right)));
        return spreadSign(code.and(compare(op, orderKey(left), orderKey(right)), ordered));
    }

    /** The answer is the sign bit. */
    private Value compare(Op op, Value left, Value right) {
        Value differing = xor(left, right);
        Value difference = code.subtract(left, right);
        return switch (op) {
            case EQUAL -> code.not(code.or(differing, code.negate(differing)));
            case LESS_OR_EQUAL -> code.not(compare(Op.LESS, right, left));
            // Where the signs differ the subtraction may overflow, and the signs alone decide.
            default -> xor(difference, code.and(differing, xor(difference, op == Op.LESS ? left : right)));
        };
    }

    /** A long that orders as the number does, with one key for both zeros. */
    private Value orderKey(Value number) {
        Value negative = spreadSign(rawBits(number));
        return code.subtract(xor(magnitude(number), negative), negative);
    }

    private Value signIfNaN(Value number) {
        return code.subtract(rawBits(code.of(Double.POSITIVE_INFINITY)), magnitude(number));
    }

    private Value magnitude(Value number) {
        return code.binary(Op.AND, rawBits(number), Long.MAX_VALUE);
    }

    private Value rawBits(Value number) {
        return code.reinterpret(code.convert(number, Type.DOUBLE), Type.LONG);
    }

    private Value spreadSign(Value longs) {
        return code.negate(code.binary(Op.SHIFT_RIGHT_UNSIGNED, longs, Long.SIZE - 1));
    }

    private Value xor(Value left, Value right) {
        return code.binary(Op.XOR, left, right);
    }
}
