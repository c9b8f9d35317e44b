package dev.parray.fusion.reduce;

import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * A reduction so far, as uniform values that mean what the parts of a {@code Total} mean. Scalar and vector loops both
 * start from one and end with one, so either can take over from the other at any position.
 *
 * @param count a long
 * @param value of the type that {@link Reduction#valueType} gives
 * @param extra a long
 * @param openRun the fold of a run that has yet to join the value, for a {@link LeftFold} that stopped inside one
 */
public record State(
        IrValue count,
        IrValue value,
        IrValue extra,
        @Nullable IrValue openRun) {
    public State(IrValue count, IrValue value, IrValue extra) {
        this(count, value, extra, null);
    }

    public static State empty(Builder builder, Type type) {
        return new State(builder.of(0L), builder.constant(type, 0), builder.of(0L));
    }

    /** A number as the long that stores it. */
    public static IrValue toBits(Builder builder, IrValue number) {
        return builder.convert(builder.reinterpret(number, number.type().integral()), Type.LONG);
    }

    public static IrValue fromBits(Builder builder, IrValue bits, Type type) {
        return builder.reinterpret(builder.convert(bits, type.integral()), type);
    }

    public IrValue isEmpty(Builder builder) {
        return builder.equal(count, builder.of(0L));
    }
}
