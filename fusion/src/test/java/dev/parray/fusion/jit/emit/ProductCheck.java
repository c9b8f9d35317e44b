package dev.parray.fusion.jit.emit;

import static dev.parray.fusion.jit.emit.Samples.LENGTH;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.Callee;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Type;
import java.util.Arrays;
import java.util.function.LongBinaryOperator;

/** Products that JDK-8384963 gets wrong in any loop that C2 vectorises. */
record ProductCheck(Checks checks) {
    private static final long X = 4294967298L;
    private static final long Y = 3;
    private static final long PRODUCT = 8589934596L;

    /** The loop calls a real lambda, whose product the builder cannot see. */
    void inLambda() {
        Callee apply = Callee.ofInstance(LongBinaryOperator.class, "applyAsLong", long.class, long.class, long.class);
        check(checks.compile(loop -> loop.forEach(at -> {
            loop.code.guardUnknownProducts();
            loop.write(
                    3,
                    at,
                    loop.code.invoke(
                            apply, loop.argument(2), loop.read(Type.LONG, 0, at), loop.read(Type.LONG, 1, at)));
        })));
    }

    void ofMasks() {
        check(checks.compile(loop -> loop.forEach(at -> {
            Builder code = loop.code;
            IrValue even = code.of(-2L);
            loop.write(
                    3,
                    at,
                    code.multiply(
                            code.and(loop.read(Type.LONG, 0, at), even), code.and(loop.read(Type.LONG, 1, at), even)));
        })));
    }

    /** The JIT makes the masks itself. */
    void ofShifts() {
        check(checks.compile(loop -> loop.forEach(at -> {
            Builder code = loop.code;
            loop.write(
                    3,
                    at,
                    code.multiply(
                            shiftDownAndUp(code, loop.read(Type.LONG, 0, at)),
                            shiftDownAndUp(code, loop.read(Type.LONG, 1, at))));
        })));
    }

    private static IrValue shiftDownAndUp(Builder code, IrValue x) {
        return code.binary(Op.SHIFT_LEFT, code.binary(Op.SHIFT_RIGHT, x, code.of(1)), code.of(1));
    }

    /** Whole runs, since C2 vectorises only a loop that it has seen go round often. */
    private void check(Loop.Compiled compiled) {
        LongBinaryOperator lambda = (x, y) -> (x & -2L) * (y & -2L);
        long[] xs = filled(X);
        long[] ys = filled(Y);
        long[] out = new long[LENGTH];
        for (int run = 0; run < (checks.hot() ? 500 : 1); run++) {
            compiled.run(LENGTH, xs, ys, lambda, out);
        }
        assertThat(Arrays.stream(out).distinct()).containsExactly(PRODUCT);
    }

    private static long[] filled(long value) {
        long[] array = new long[LENGTH];
        Arrays.fill(array, value);
        return array;
    }
}
