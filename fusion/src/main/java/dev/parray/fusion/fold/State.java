package dev.parray.fusion.fold;

import dev.parray.fusion.ir.Builder;
import dev.parray.fusion.ir.Op;
import dev.parray.fusion.ir.Type;
import dev.parray.fusion.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * A reduction so far, as uniform values that mean what the parts of a {@code Total} mean. Scalar and vector loops both
 * start from one and end with one, so either can take over from the other at any position.
 *
 * @param count a long
 * @param value of the type that {@link Folds#valueType} gives
 * @param extra a long
 * @param openRun the fold of a run that has yet to join the value, for a {@link LeftFold} that stopped inside one
 */
public record State(
        Value count, Value value, Value extra, @Nullable Value openRun) {
    public State(Value count, Value value, Value extra) {
        this(count, value, extra, null);
    }

    public static State empty(Builder builder, Type type) {
        return new State(builder.of(0L), builder.constant(type, 0), builder.of(0L));
    }

    /** A number as the long that stores it. */
    public static Value toBits(Builder builder, Value number) {
        return builder.convert(builder.reinterpret(number, number.type().integral()), Type.LONG);
    }

    public static Value fromBits(Builder builder, Value bits, Type type) {
        return builder.reinterpret(builder.convert(bits, type.integral()), type);
    }

    /** The value of an integer sum. Bails out where it is live and does not fit a long. */
    public Value exactSum(Builder builder, Value live) {
        Value sign = builder.binary(Op.SHIFT_RIGHT, value, builder.of(63));
        builder.bailIf(builder.and(live, builder.binary(Op.NOT_EQUAL, extra, sign)));
        return value;
    }

    public Value isEmpty(Builder builder) {
        return builder.equal(count, builder.of(0L));
    }
}
