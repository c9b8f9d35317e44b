package dev.parray.run;

import static dev.parray.run.Observed.counted;
import static dev.parray.run.Observed.eagerly;
import static dev.parray.run.Observed.repeatUntil;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.PDoubleArray;
import dev.parray.PIntArray;
import dev.parray.PLongArray;
import dev.parray.Simd;
import dev.parray.function.PLongUnaryOperator;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class TieringTest {
    private static final int N = 50_000;

    @Test
    void aHotPipelineSwitchesToSimdAndKeepsItsBitsThroughout() {
        PDoubleArray roots =
                PArray.randomDoubles(N, 3).materialize().filter(x -> x > 0.5).map(Math::sqrt);
        double expected = PContext.sequential().withSimd(Simd.OFF).call(roots::sum);
        assertThat(planOfSum(roots)).contains("SIMD", "once hot");
        PDoubleArray switched = repeatUntilSwitched(roots, array -> array.map(x -> x), array -> {
            for (int i = 0; i < 100; i++) {
                assertThat(array.sum()).isEqualTo(expected);
            }
            return planOfSum(array);
        });
        assertThat(planOfSum(switched)).contains("SIMD", "in use");
        assertThat(switched.sum()).isEqualTo(expected);
    }

    @Test
    void shortFloatingSumsStayRightWhileLongOnesWarmTheirKernel() {
        PDoubleArray ones = PArray.replicate(1_000, 1.0).materialize();
        repeatUntilSwitched(ones, array -> array.map(x -> x), array -> {
            for (int length = 0; length < 1_000; length += length < 80 ? 1 : 10) {
                assertThat(negated(array.slice(0, length)).sum()).isEqualTo(0.0 - length);
            }
            return planOfSum(negated(array.slice(0, 990)));
        });
    }

    @Test
    void theLongerRangesOfAHotPassDoNotOverflowAnIntSum() {
        int length = 300_001;
        int[] values = new int[length];
        PIntArray same = repeatUntilSwitched(PArray.of(values).map(x -> ~x), array -> array.map(x -> x), array -> {
            assertThat(array.sum()).isEqualTo(-length);
            return array.deferred().sum().explain().toString();
        });
        for (int extreme : new int[] {Integer.MAX_VALUE, Integer.MIN_VALUE, -1}) {
            Arrays.fill(values, ~extreme);
            assertThat(PContext.sequential().call(same::sum)).isEqualTo((long) extreme * length);
        }
    }

    @Test
    void smallAndLargeLongsDivideExactly() {
        for (long divisor : new long[] {3, -7, 60, 86_400_000, (1L << 47) - 1, Long.MAX_VALUE}) {
            for (int bits = 44; bits < 55; bits++) {
                long multiple = ((1L << bits) - 600) / divisor * divisor;
                PLongArray near = PArray.range(multiple - 500, multiple + 500);
                PLongArray both = near.append(near.map(x -> -x)).materialize();
                assertThat(eagerly(both.map(x -> x / divisor)::toArray))
                        .isEqualTo(both.stream().map(x -> x / divisor).toArray());
                assertThat(eagerly(both.map(x -> x % (divisor | (x & 2)))::toArray))
                        .isEqualTo(
                                both.stream().map(x -> x % (divisor | (x & 2))).toArray());
            }
        }
    }

    @Test
    void aLongChainIsCutBeforeACostlyCallUnlessItHandsOnAnObject() {
        PDoubleArray shocks = PArray.randomGaussians(N, 1);
        PDoubleArray cut = shocks.map(Math::exp);
        PDoubleArray whole = shocks.mapToObj(OptionalDouble::of).mapToDouble(shock -> Math.exp(shock.getAsDouble()));
        assertThat(eagerly(cut::sum)).isEqualTo(eagerly(whole::sum)).isEqualTo(cut.sum());
        assertThat(planOfSum(cut)).containsPattern("map: SIMD.*\\s+map -> sum: SIMD");
        assertThat(planOfSum(whole)).contains("SIMD").doesNotContain("scalar");
    }

    @Test
    void aStageThatIsNotLiftedRunsOnceAndLeavesItsNeighboursSimd() {
        LongAdder calls = new LongAdder();
        PLongArray array = PArray.range(0, N)
                .filter(x -> x % 2 == 1)
                .map(x -> counted(calls, x))
                .map(x -> x / 2);
        assertThat(eagerly(array::sum)).isEqualTo((N / 2L) * (N / 2 - 1) / 2);
        assertThat(calls.sum()).isEqualTo(N / 2);
        assertThat(eagerly(() -> array.deferred().sum().explain().toString()))
                .containsPattern("filter: SIMD.*in use\\s+map: scalar: .*\\s+map -> sum: SIMD.*in use");
    }

    @Test
    void theLowestPositionFailsWhicheverStepItIsIn() {
        RuntimeException opaque = new IllegalStateException();
        for (long zeroAt : new long[] {99, 101}) {
            PLongArray array = PArray.range(0, N)
                    .map(x -> failAt(100, x, opaque))
                    .scan(0, Math::max)
                    .map(x -> 1 / (x - zeroAt));
            assertThatThrownBy(() -> eagerly(array::sum))
                    .isInstanceOf(zeroAt < 100 ? ArithmeticException.class : IllegalStateException.class);
        }
    }

    @Test
    void aFailurePastTheDecidingElementIsDiscarded() {
        RuntimeException late = new IllegalStateException();
        PLongArray array = PArray.range(0, N).map(x -> failAt(100, x, late)).map(x -> x + 1);
        assertThat(eagerly(() -> array.anyMatch(x -> x == 100))).isTrue();
        assertThatThrownBy(() -> eagerly(() -> array.anyMatch(x -> x == 101))).isSameAs(late);
    }

    @Test
    void eachCapturedFunctionGetsItsOwnKernel() {
        PLongUnaryOperator twice = x -> 2 * x;
        PLongUnaryOperator negated = x -> -x;
        assertThat(eagerly(() -> applying(twice).sum())).isEqualTo(N * (N - 1L));
        assertThat(eagerly(() -> applying(negated).sum())).isEqualTo(-N * (N - 1L) / 2);
        assertThat(eagerly(() -> applying(negated).deferred().sum().explain().toString()))
                .contains("in use");
    }

    /**
     * Repeats calls until the plan that they return is in use, and gives the array that got there. On a busy machine a
     * kernel can lose its trial for good, so an equal array of another shape then takes over.
     */
    private static <A> A repeatUntilSwitched(A first, UnaryOperator<A> reshape, Function<A, String> calls) {
        AtomicReference<A> array = new AtomicReference<>(first);
        repeatUntil(() -> {
            String plan = calls.apply(array.get());
            if (plan.contains("measured slower")) {
                array.updateAndGet(reshape);
            }
            return plan.contains("in use");
        });
        return array.get();
    }

    private static PDoubleArray negated(PDoubleArray array) {
        return array.map(x -> -x);
    }

    private static PLongArray applying(LongUnaryOperator function) {
        return PArray.range(0, N).map(x -> function.applyAsLong(x));
    }

    private static synchronized long failAt(long position, long value, RuntimeException failure) {
        if (value == position) {
            throw failure;
        }
        return value;
    }

    private static String planOfSum(PDoubleArray array) {
        return array.deferred().sum().explain().toString();
    }
}
