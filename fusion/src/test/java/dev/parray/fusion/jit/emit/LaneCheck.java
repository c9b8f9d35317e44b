package dev.parray.fusion.jit.emit;

import static dev.parray.fusion.jit.emit.Samples.LENGTH;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.fusion.jit.ir.Block;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.ir.Variable;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Kernels in which lanes meet, or vectors go round loops. */
record LaneCheck(Checks checks) {
    /** A running total of small whole numbers, which is exact in every type. */
    void scans(Type type) {
        int[] steps = IntStream.range(0, LENGTH).map(at -> at * 7 % 13 - 5).toArray();
        Object out = Storage.arrayOf(type).newArray(LENGTH);
        checks.run(
                "scan " + type,
                checks.compile(loop -> {
                    Builder code = loop.code;
                    IrValue zero = code.constant(type, 0);
                    Variable carry = code.variable(zero, true);
                    loop.forEach(at -> {
                        IrValue prefix = code.convert(loop.read(Type.INT, 0, at), type);
                        for (int distance = 1; distance < code.lanes(); distance *= 2) {
                            prefix = code.add(prefix, code.slide(prefix, distance, code.lanes(), zero));
                        }
                        IrValue total = code.add(code.get(carry), prefix);
                        loop.write(1, at, total);
                        code.set(carry, code.spread(total, code.lanes() - 1));
                    });
                }),
                steps,
                out);
        int[] expected = steps.clone();
        Arrays.parallelPrefix(expected, Integer::sum);
        assertThat(IntStream.range(0, LENGTH)
                        .map(at -> (int) Array.getDouble(out, at))
                        .toArray())
                .isEqualTo(expected);
    }

    /** Ramps that are linear in the counter, and one that is not, from a start that is not zero. */
    void ramps() {
        long[] out = new long[LENGTH];
        long[] factor = {Long.MAX_VALUE / 3};
        Loop.Compiled compiled = checks.compile(loop -> {
            Builder code = loop.code;
            IrValue scale = loop.read(Type.LONG, 1, code.of(0));
            loop.forEach(at -> {
                IrValue first = at.isVarying() ? at.operand(0) : at;
                IrValue position = code.ramp(code.convert(first, Type.LONG), code.of(1L));
                IrValue linear = code.subtract(code.of(5L), code.multiply(position, scale));
                IrValue wraps = code.multiply(code.add(at, code.of(3)), code.of(1 << 20));
                IrValue square = code.ramp(code.multiply(first, first), code.of(2));
                IrValue mixed = code.convert(code.binary(Op.XOR, wraps, square), Type.LONG);
                loop.write(0, at, code.binary(Op.XOR, linear, mixed));
            });
        });
        checks.run("ramps", compiled, out, factor);
        Arrays.fill(out, 0);
        compiled.kernel().run(Loop.frame(out, factor), 0, 64, LENGTH);
        for (int at = 64; at < LENGTH; at++) {
            int lane = at % compiled.lanes();
            int square = (at - lane) * (at - lane) + 2 * lane;
            assertThat(out[at]).isEqualTo((5 - at * factor[0]) ^ (((at + 3) << 20) ^ square));
        }
    }

    /** Every position gets the fold of its own vector. */
    void folds(Type type, Op op) {
        Object in = Samples.column(type, 2);
        Object out = Storage.arrayOf(type).newArray(LENGTH);
        Loop.Compiled compiled = checks.compile(loop ->
                loop.forEach(at -> loop.write(1, at, loop.code.foldLanes(op, loop.read(type, 0, at)))));
        checks.run("fold " + op + " " + type, compiled, in, out);
        for (int first = 0; first < LENGTH; first += compiled.lanes()) {
            Object expected = Array.get(in, first);
            for (int lane = 1; lane < compiled.lanes(); lane++) {
                expected = Operation.meaning(op, expected, Array.get(in, first + lane));
            }
            assertThat(Array.get(out, first)).isEqualTo(expected);
        }
    }

    /** Collatz: masks and vectors of two widths go round an inner loop that has a branch and three exits. */
    void loopsPerLane() {
        int[] steps = new int[LENGTH];
        int[] unfinished = new int[1];
        checks.run(
                "Collatz",
                checks.compile(loop -> {
                    Builder code = loop.code;
                    Variable count = code.variable(code.of(0), false);
                    loop.forEach(at -> {
                        Variable taken = code.variable(code.of(0), true);
                        IrValue live = collatz(code, code.convert(code.add(at, code.of(1)), Type.LONG), taken);
                        loop.write(0, at, code.get(taken));
                        code.set(count, code.add(code.get(count), code.count(live)));
                    });
                    loop.write(1, code.of(0), code.get(count));
                }),
                steps,
                unfinished);
        assertThat(steps)
                .isEqualTo(IntStream.rangeClosed(1, LENGTH)
                        .map(start -> Math.min(collatz(start), 20))
                        .toArray());
        assertThat((long) unfinished[0])
                .isEqualTo(IntStream.rangeClosed(1, LENGTH)
                        .filter(start -> collatz(start) > 20)
                        .count());
    }

    private static IrValue collatz(Builder code, IrValue start, Variable taken) {
        Variable number = code.variable(start, true);
        Variable running = code.variable(code.of(true), true);
        Variable round = code.variable(code.of(0), false);
        Block body = code.begin();
        IrValue x = code.get(number);
        IrValue live = code.and(code.get(running), code.binary(Op.NOT_EQUAL, x, code.of(1L)));
        code.set(running, live);
        code.exitIf(body, code.not(code.any(live)));
        code.exitIf(body, code.equal(code.get(round), code.of(20)));
        code.bailIf(code.less(x, code.of(0L)));
        IrValue odd = code.not(code.equal(code.binary(Op.REMAINDER, x, code.of(2L)), code.of(0L)));
        code.set(number, code.binary(Op.DIVIDE, x, code.of(2L)));
        code.begin();
        code.set(number, code.select(odd, code.add(code.multiply(x, code.of(3L)), code.of(1L)), code.get(number)));
        code.endWhen(odd);
        code.set(taken, code.add(code.get(taken), code.convert(live, Type.INT)));
        code.set(round, code.add(code.get(round), code.of(1)));
        code.endLoop();
        return code.get(running);
    }

    private static int collatz(long start) {
        int steps = 0;
        for (long x = start; x != 1; x = x % 2 == 0 ? x / 2 : 3 * x + 1) {
            steps++;
        }
        return steps;
    }
}
