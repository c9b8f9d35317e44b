package dev.parray.fusion.fold;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;

import dev.parray.fusion.ir.Builder;
import dev.parray.fusion.ir.Op;
import dev.parray.fusion.ir.Type;
import dev.parray.fusion.ir.Value;

/**
 * An operation whose result does not depend on order or bracketing, so lanes may take its elements in any way. It works
 * on integer <em>keys</em>: an integer is its own, and a float's or a double's keeps the order of {@code Math.min} or
 * {@code Math.max}, which is several times faster than their vector forms.
 *
 * @param op ADD, AND, OR or XOR on integers, or MIN or MAX on any number
 */
public record Monoid(Op op, Type type) implements Operator {
    Type keyType() {
        return type.integral();
    }

    long identity() {
        return switch (op) {
            case AND -> -1;
            case MIN -> largest();
            case MAX -> ~largest();
            default -> 0;
        };
    }

    /** The key of a live element, and the identity in other lanes. */
    Value key(Builder builder, Value element, Value live) {
        Value key = element;
        if (type.isFloating()) {
            Value isNumber = builder.equal(element, element);
            Value ordered = flipNegatives(builder, builder.reinterpret(element, keyType()));
            key = builder.select(isNumber, ordered, builder.constant(keyType(), ~identity()));
        }
        return builder.select(live, key, builder.constant(keyType(), identity()));
    }

    Value element(Builder builder, Value key) {
        if (!type.isFloating()) {
            return key;
        }
        Value number = builder.reinterpret(flipNegatives(builder, key), type);
        Value notANumber = type == Type.FLOAT ? builder.of(Float.NaN) : builder.of(Double.NaN);
        return builder.select(builder.equal(number, number), number, notANumber);
    }

    /**
     * As {@link #element}, but the identity, which is no number's key, gives the infinity that the operation ignores.
     */
    Value elementOrNeutral(Builder builder, Value key) {
        if (!type.isFloating()) {
            return key;
        }
        Value infinity = builder.convert(builder.of(op == Op.MIN ? POSITIVE_INFINITY : NEGATIVE_INFINITY), type);
        return element(builder, builder.binary(op, key, key(builder, infinity, builder.of(true))));
    }

    /** The key of a state's value. */
    Value key(Builder builder, State state) {
        return key(builder, state.value(), builder.not(state.isEmpty(builder)));
    }

    private Value flipNegatives(Builder builder, Value bits) {
        Value sign = builder.binary(Op.SHIFT_RIGHT, bits, builder.of(type.bits() - 1));
        return builder.binary(Op.XOR, bits, builder.and(sign, builder.constant(keyType(), largest())));
    }

    private long largest() {
        return type.bits() == 32 ? Integer.MAX_VALUE : Long.MAX_VALUE;
    }
}
