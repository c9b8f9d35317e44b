package dev.parray.fusion.jit.emit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.parray.fusion.Garbage;
import dev.parray.fusion.jit.ir.Block;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.Callee;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.simd.Machine;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmitterTest {
    private static final Callee APPLY = Callee.ofInstance(IntUnaryOperator.class, "applyAsInt", int.class, int.class);

    @Test
    void theHandlerSeesVariablesAndTheFailureGoesOnUnchanged() {
        Loop.Compiled compiled = Loop.compile(false, loop -> {
            Builder code = loop.code;
            Variable reached = code.variable(code.of(-1), false);
            Block body = code.begin();
            loop.forEach(at -> {
                code.set(reached, at);
                code.invoke(APPLY, loop.argument(0), at);
            });
            code.end();
            code.begin();
            loop.write(1, code.of(0), code.get(reached));
            code.endOnFailure(body);
        });
        RuntimeException failure = new IllegalStateException();
        IntUnaryOperator failsAtSeven = x -> {
            if (x == 7) {
                throw failure;
            }
            return x;
        };
        int[] reached = {0};
        assertThat(compiled.run(7, failsAtSeven, reached)).isEqualTo(7);
        assertThat(reached).containsExactly(0);
        assertThatThrownBy(() -> compiled.run(10, failsAtSeven, reached)).isSameAs(failure);
        assertThat(reached).containsExactly(7);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aZeroDivisorBailsOnlyInALiveLane(boolean simd) {
        Loop.Compiled compiled = Loop.compile(
                simd,
                loop -> loop.forEach(at -> {
                    IrValue live = loop.read(Type.BOOLEAN, 1, at);
                    loop.write(2, at, loop.code.divide(Op.DIVIDE, loop.code.of(100), loop.read(Type.INT, 0, at), live));
                }));
        int[] divisors = IntStream.range(0, 128).map(at -> at - 70).toArray();
        boolean[] live = new boolean[128];
        live[71] = true;
        int[] out = new int[128];
        assertThat(compiled.run(128, divisors, live, out)).isEqualTo(128);
        assertThat(out[71]).isEqualTo(100);
        live[70] = true;
        assertThat(compiled.run(128, divisors, live, out)).isEqualTo(70 - 70 % compiled.lanes());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void readsARowOfAMatrixAndBailsIfItIsMissing(boolean simd) {
        Loop.Compiled compiled = Loop.compile(
                simd,
                loop -> loop.forEach(at -> {
                    Builder code = loop.code;
                    IrValue row = code.element(Storage.OBJECTS, loop.argument(0), code.of(1), code.of(true));
                    loop.write(1, at, code.element(Storage.INTS, row, at, code.of(true)));
                }));
        int[] row = IntStream.range(0, 64).toArray();
        int[] out = new int[64];
        assertThat(compiled.run(64, new int[][] {null, row}, out)).isEqualTo(64);
        assertThat(out).isEqualTo(row);
        assertThat(compiled.run(64, new int[][] {row, null}, out)).isZero();
        assertThat(compiled.run(64, new int[][] {row}, out)).isZero();
        assertThat(compiled.run(64, null, out)).isZero();
    }

    @Test
    void callsAnyMethodLaneByLane() {
        Callee isNaN = Callee.ofStatic(Double.class, "isNaN", boolean.class, double.class);
        Callee compare = Callee.ofStatic(Boolean.class, "compare", int.class, boolean.class, boolean.class);
        Loop.Compiled compiled = Loop.compile(
                true,
                loop -> loop.forEach(at -> {
                    IrValue missing = loop.code.call(isNaN, loop.read(Type.DOUBLE, 0, at));
                    loop.write(1, at, loop.code.call(compare, missing, loop.code.of(true)));
                }));
        int[] out = new int[64];
        compiled.run(
                64,
                IntStream.range(0, 64)
                        .mapToDouble(at -> at % 3 == 0 ? Double.NaN : at)
                        .toArray(),
                out);
        assertThat(out)
                .isEqualTo(
                        IntStream.range(0, 64).map(at -> at % 3 == 0 ? 0 : -1).toArray());
    }

    @Test
    void fastMathNeedsNoCallPerLane() {
        Callee exp = Callee.ofStatic(Math.class, "exp", double.class, double.class);
        double[] in = IntStream.range(0, 64).mapToDouble(at -> at / 8.0 - 4).toArray();
        double[] out = new double[64];
        Loop.compile(
                        true,
                        true,
                        loop -> loop.forEach(at -> {
                            IrValue power = loop.code.call(exp, loop.read(Type.DOUBLE, 0, at));
                            assertThat(power.op()).isEqualTo(Op.INTRINSIC);
                            loop.write(1, at, power);
                        }))
                .run(64, in, out);
        for (int at = 0; at < in.length; at++) {
            assertThat(out[at]).isCloseTo(Math.exp(in[at]), within(2 * Math.ulp(out[at])));
        }
    }

    @Test
    void theWidestLiveValueDecidesTheLanes() {
        int intLanes = Machine.vectorBits() / Integer.SIZE;
        Loop.Compiled ints = Loop.compile(
                true,
                loop -> loop.forEach(at -> {
                    loop.code.variable(loop.read(Type.DOUBLE, 1, at), true);
                    loop.write(0, at, at);
                }));
        assertThat(ints.lanes()).isEqualTo(intLanes);
        Loop.Compiled longs = Loop.compile(true, loop -> loop.forEach(at -> loop.write(0, at, loop.code.of(1L))));
        assertThat(longs.lanes()).isEqualTo(intLanes / 2);
    }

    @Test
    void aKernelThatNobodyHoldsIsUnloaded() {
        WeakReference<Class<?>> type = new WeakReference<>(copier().kernel().getClass());
        assertThat(Garbage.isCollected(type)).isTrue();
    }

    @Test
    void aScalarKernelLoadsNothingOfTheVectorApi() throws Exception {
        assertThat(ChildJvm.run(List.of(ChildJvm.VECTOR_MODULE, "-verbose:class"), FirstKernel.class))
                .contains("reached 3")
                .doesNotContain("jdk.incubator.vector.", "simd.VectorCode");
    }

    @Test
    void withoutSimdTheReasonNamesTheFix() throws Exception {
        assertThat(ChildJvm.run(List.of(), Availability.class))
                .contains("reached 3", "--add-modules jdk.incubator.vector");
        assertThat(ChildJvm.run(List.of(ChildJvm.VECTOR_MODULE, "-XX:TieredStopAtLevel=1"), Availability.class))
                .contains("reached 3", "without -XX:TieredStopAtLevel");
    }

    private static Loop.Compiled copier() {
        return Loop.compile(false, loop -> loop.forEach(at -> loop.write(1, at, loop.read(Type.INT, 0, at))));
    }

    static final class FirstKernel {
        public static void main(String[] arguments) {
            System.out.println("reached " + copier().run(3, new int[3], new int[3]));
        }
    }

    static final class Availability {
        public static void main(String[] arguments) {
            FirstKernel.main(arguments);
            System.out.println(Machine.whyUnavailable());
        }
    }
}
