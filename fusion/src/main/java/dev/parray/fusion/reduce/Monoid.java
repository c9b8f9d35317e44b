package dev.parray.fusion.reduce;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;

import dev.parray.fusion.expr.Total;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Type;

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
    IrValue key(Builder builder, IrValue element, IrValue live) {
        IrValue key = element;
        if (type.isFloating()) {
            IrValue isNumber = builder.equal(element, element);
            IrValue ordered = flipNegatives(builder, builder.reinterpret(element, keyType()));
            key = builder.select(isNumber, ordered, builder.constant(keyType(), ~identity()));
        }
        return builder.select(live, key, builder.constant(keyType(), identity()));
    }

    IrValue element(Builder builder, IrValue key) {
        if (!type.isFloating()) {
            return key;
        }
        IrValue number = builder.reinterpret(flipNegatives(builder, key), type);
        IrValue notANumber = type == Type.FLOAT ? builder.of(Float.NaN) : builder.of(Double.NaN);
        return builder.select(builder.equal(number, number), number, notANumber);
    }

    /**
     * As {@link #element}, but the identity, which is no number's key, gives the infinity that the operation ignores.
     */
    IrValue elementOrNeutral(Builder builder, IrValue key) {
        if (!type.isFloating()) {
            return key;
        }
        IrValue infinity = builder.convert(builder.of(op == Op.MIN ? POSITIVE_INFINITY : NEGATIVE_INFINITY), type);
        return element(builder, builder.binary(op, key, key(builder, infinity, builder.of(true))));
    }

    /** The key of a state's value. */
    IrValue key(Builder builder, State state) {
        return key(builder, state.value(), builder.not(state.isEmpty(builder)));
    }

    private IrValue flipNegatives(Builder builder, IrValue bits) {
        IrValue sign = builder.binary(Op.SHIFT_RIGHT, bits, builder.of(type.bits() - 1));
        return builder.binary(Op.XOR, bits, builder.and(sign, builder.constant(keyType(), largest())));
    }

    private long largest() {
        return type.bits() == 32 ? Integer.MAX_VALUE : Long.MAX_VALUE;
    }

    /** For {@code MIN} and {@code MAX}: whether the value of a later total takes the place of an earlier one's. */
    boolean prefers(Total later, Total earlier) {
        if (later.isEmpty() || earlier.isEmpty()) {
            return earlier.isEmpty();
        }
        if (type.isIntegral()) {
            return op == Op.MIN ? later.bits() < earlier.bits() : later.bits() > earlier.bits();
        }
        double one = type.toDouble(later.bits());
        double other = type.toDouble(earlier.bits());
        return Double.compare(op == Op.MIN ? Math.min(one, other) : Math.max(one, other), other) != 0;
    }
}
