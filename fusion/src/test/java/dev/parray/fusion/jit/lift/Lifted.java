package dev.parray.fusion.jit.lift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.parray.fusion.jit.emit.Emitter;
import dev.parray.fusion.jit.emit.Kernel;
import dev.parray.fusion.jit.ir.Block;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Symbol.Computed;
import dev.parray.fusion.jit.simd.Machine;
import java.io.Serializable;
import java.util.Arrays;
import java.util.OptionalLong;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/** A function lifted into a kernel that maps an array, to be compared with the function itself. */
final class Lifted {
    static final int LANES = 4;
    static final Signature SIGNATURE = new Signature(LongUnaryOperator.class, "applyAsLong", long.class, long.class);
    private static final long[] INPUTS = LongStream.concat(
                    LongStream.range(-12, 40), LongStream.of(Long.MIN_VALUE, Long.MAX_VALUE, 1L << 32, 1_000))
            .toArray();

    final Arguments arguments = new Arguments();
    final Builder builder;
    final Lifter lifter;
    final IrValue result;
    private final Kernel kernel;

    interface Function extends LongUnaryOperator, Serializable {}

    Lifted(LongUnaryOperator function, int lanes, Intrinsics intrinsics) throws Refusal {
        builder = new Builder(Machine.cpu(), lanes, false);
        IrValue frame = builder.parameter(0, Type.OBJECT);
        IrValue data = builder.load(Storage.OBJECTS, frame, builder.of(0));
        lifter = new Lifter(builder, arguments, builder.load(Storage.OBJECTS, frame, builder.of(1)), intrinsics);
        Variable position = builder.variable(builder.parameter(2, Type.INT), false);
        Block loop = builder.beginBailableLoop();
        IrValue first = builder.get(position);
        builder.exitIf(loop, builder.not(builder.less(first, builder.parameter(3, Type.INT))));
        IrValue index = builder.ramp(first, builder.of(1));
        Symbol input = new Computed(builder.load(Storage.LONGS, data, index));
        result = lifter.number(lifter.apply(arguments.root(0, function), SIGNATURE, builder.of(true), input));
        builder.store(Storage.LONGS, data, index, result);
        builder.set(position, builder.add(first, builder.of(lanes)));
        builder.endLoop();
        kernel = Emitter.emit(builder, builder.get(position), "Lifted");
    }

    static Lifted of(Function function) throws Refusal {
        return new Lifted(function, LANES, Intrinsics.NONE);
    }

    /** Checks the scalar and the vector kernel, and returns the second. */
    static Lifted check(Function function) throws Refusal {
        new Lifted(function, 1, Intrinsics.NONE).assertComputes(function);
        Lifted vector = of(function);
        vector.assertComputes(function);
        return vector;
    }

    static String refusal(Function function) {
        Refusal refusal = catchThrowableOfType(Refusal.class, () -> of(function));
        assertThat(refusal).as("the refusal").isNotNull();
        return refusal.getMessage();
    }

    /** Asserts that the kernel gives the function's results, and bails out exactly where it throws. */
    void assertComputes(LongUnaryOperator function) {
        int lanes = builder.lanes();
        for (int from = 0; from + lanes <= INPUTS.length; from++) {
            long[] inputs = Arrays.copyOfRange(INPUTS, from, from + lanes);
            long[] expected = Arrays.stream(inputs)
                    .flatMap(input -> attempt(function, input).stream())
                    .toArray();
            assertThat(run(function, inputs))
                    .as("at %s", Arrays.toString(inputs))
                    .isEqualTo(expected.length == lanes ? expected : null);
        }
    }

    /** The results, or null if the kernel bails out. */
    long[] run(LongUnaryOperator function, long... inputs) {
        Values values = read(function);
        assertThat(values).as("the values").isNotNull();
        long[] data = inputs.clone();
        return kernel.run(new Object[] {data, values}, 0, 0, data.length) == data.length ? data : null;
    }

    Values read(LongUnaryOperator function) {
        return arguments.read(_ -> function);
    }

    private static OptionalLong attempt(LongUnaryOperator function, long input) {
        try {
            return OptionalLong.of(function.applyAsLong(input));
        } catch (RuntimeException thrown) {
            return OptionalLong.empty();
        }
    }
}
