package dev.parray.fusion.jit.emit;

import static dev.parray.fusion.jit.emit.Samples.LENGTH;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/** Repeats a step as often as {@link Builder#MAX_SIZE} allows. */
final class LargeKernelCheck {
    record Step(String name, BiFunction<Loop, IrValue, IrValue> ir, LongUnaryOperator java) {}

    private static final long[] TABLE =
            LongStream.range(0, 256).map(at -> at * at * at).toArray();

    static final List<Step> STEPS = List.of(
            new Step(
                    "arithmetic",
                    (loop, x) -> loop.code.add(loop.code.multiply(x, loop.code.of(31L)), loop.code.of(7L)),
                    x -> x * 31 + 7),
            new Step(
                    "mixed widths", LargeKernelCheck::mixed, x -> (int) x < 0 ? (long) (double) (x >> 3) : x + (int) x),
            new Step("gathers", LargeKernelCheck::lookUp, x -> x + TABLE[(int) x & 255]));

    private LargeKernelCheck() {}

    static void run(Checks checks, Step step) {
        int few = compile(checks, step, 4).size();
        int repeats = 4 + (Builder.MAX_SIZE - few) / (compile(checks, step, 5).size() - few);
        Loop.Compiled compiled = compile(checks, step, repeats);
        assertThat(compiled.size()).isBetween(Builder.MAX_SIZE * 3 / 4, Builder.MAX_SIZE);
        long[] in = (long[]) Samples.column(Type.LONG, 2);
        long[] out = new long[LENGTH];
        checks.run(step.name(), compiled, in, out, TABLE);
        long[] expected = in.clone();
        for (int repeat = 0; repeat < repeats; repeat++) {
            Arrays.setAll(expected, at -> step.java().applyAsLong(expected[at]));
        }
        assertThat(out).isEqualTo(expected);
    }

    private static Loop.Compiled compile(Checks checks, Step step, int repeats) {
        return checks.compile(loop -> loop.forEach(at -> {
            IrValue x = loop.read(Type.LONG, 0, at);
            for (int repeat = 0; repeat < repeats; repeat++) {
                x = step.ir().apply(loop, x);
            }
            loop.write(1, at, x);
        }));
    }

    private static IrValue mixed(Loop loop, IrValue x) {
        Builder code = loop.code;
        IrValue low = code.convert(x, Type.INT);
        IrValue rounded =
                code.convert(code.convert(code.binary(Op.SHIFT_RIGHT, x, code.of(3)), Type.DOUBLE), Type.LONG);
        return code.select(code.less(low, code.of(0)), rounded, code.add(x, code.convert(low, Type.LONG)));
    }

    private static IrValue lookUp(Loop loop, IrValue x) {
        Builder code = loop.code;
        IrValue index = code.and(code.convert(x, Type.INT), code.of(255));
        return code.add(x, code.element(Storage.LONGS, loop.argument(2), index, code.of(true)));
    }
}
