package dev.parray.run;

import static dev.parray.run.Observed.eagerly;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.Deferred;
import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.PDoubleArray;
import dev.parray.PFloatArray;
import dev.parray.Simd;
import dev.parray.function.PDoubleBinaryOperator;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reductions and scans of floats and doubles by the operators that have a vector form. */
class OperatorsTest {
    private static final List<PDoubleBinaryOperator> OPERATORS =
            List.of(Double::sum, (a, b) -> b + a, Math::min, Math::max);

    /** Vectors keep the scalar order, so that they round alike. */
    private static final List<PDoubleBinaryOperator> FORMULAS =
            List.of((a, b) -> a * b, (a, b) -> a > b ? a : b, (a, b) -> a + b - a * b);

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 5, 64, 65, 66, 67, 127, 4095, 4096, 4097, 9_999})
    void vectorsGiveTheScalarBits(int length) {
        PDoubleArray all = PArray.randomGaussians(length, 1).map(x -> x * x * x).materialize();
        for (PDoubleArray doubles : List.of(all, all.filter(x -> x > 0.2), all.filter(x -> x > 30))) {
            for (PDoubleBinaryOperator operator : OPERATORS) {
                assertSameInBothTiers(() -> doubles.reduce(0.1, operator));
                assertSameInBothTiers(doubles.scan(0.1, operator)::toArray);
                assertSameInBothTiers(doubles.prescan(0.1, operator)::toArray);
            }
            PFloatArray floats = doubles.mapToFloat(x -> (float) x).materialize();
            assertSameInBothTiers(() -> floats.reduce(0.1f, Float::sum));
            assertSameInBothTiers(floats.scan(0.1f, Float::sum)::toArray);
            assertSameInBothTiers(floats.filter(x -> x < 1).prescan(0.1f, Float::sum)::toArray);
        }
    }

    @Test
    void theyRunAsSimd() {
        PDoubleArray doubles = PArray.randomDoubles(10_000, 2).materialize();
        for (PDoubleBinaryOperator operator : OPERATORS) {
            assertRunsAsSimd(doubles.deferred().reduce(0, operator));
            assertRunsAsSimd(doubles.prescan(0, operator).deferred().max());
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {65, 67, 4096, 4097, 9_999})
    void formulasGiveTheScalarBits(int length) {
        PDoubleArray all =
                PArray.randomGaussians(length, 1).map(x -> 1 + x / 100).materialize();
        PDoubleArray withNaNs = all.map(x -> x > 1.02 ? Double.NaN : x);
        for (PDoubleArray doubles : List.of(all, withNaNs, all.filter(x -> x > 1.01), all.filter(x -> x > 30))) {
            for (PDoubleBinaryOperator formula : FORMULAS) {
                assertSameInBothTiers(() -> Double.toString(doubles.reduce(0.1, formula)));
                assertSameInBothTiers(doubles.scan(0.1, formula)::toArray);
                assertSameInBothTiers(doubles.prescan(0.1, formula)::toArray);
            }
            PFloatArray floats = doubles.mapToFloat(x -> (float) x);
            assertSameInBothTiers(() -> Float.toString(floats.reduce(0.1f, (a, b) -> a * b)));
            assertSameInBothTiers(floats.scan(0.1f, (a, b) -> a * b)::toArray);
        }
    }

    @Test
    void formulasRunAsSimd() {
        PDoubleArray doubles = PArray.randomDoubles(10_000, 2).materialize();
        for (PDoubleBinaryOperator formula : FORMULAS) {
            assertRunsAsSimd(doubles.filter(x -> x > 0.5).deferred().reduce(1, formula));
            assertRunsAsSimd(doubles.scan(1, formula).deferred().max());
        }
    }

    @Test
    void aRunIsAddedUpBeforeItJoinsTheTotal() {
        double[] values = new double[100];
        values[0] = 1e16;
        values[4] = 1;
        values[7] = 1;
        assertThat(PArray.of(values).reduce(0, Double::sum)).isEqualTo(1e16 + 2);
        assertThat(PArray.of(values).slice(0, 64).reduce(0, Double::sum)).isEqualTo(1e16);
    }

    @Test
    void negativeZerosKeepTheirSign() {
        PDoubleArray zeros = PArray.replicate(1_000, -0.0).materialize();
        assertThat(eagerly(zeros.prescan(-0.0, Double::sum)::toArray)).isEqualTo(zeros.toArray());
        assertThat(eagerly(() -> Double.toString(zeros.reduce(-0.0, Double::sum))))
                .isEqualTo("-0.0");
    }

    @Test
    void aReduceCallsItsOperatorOncePerElement() {
        LongAdder calls = new LongAdder();
        double total = PArray.replicate(9_999, 1.0).reduce(0, (a, b) -> {
            calls.increment();
            return a + b;
        });
        assertThat(total).isEqualTo(9_999);
        assertThat(calls.sum()).isEqualTo(9_999);
    }

    private static void assertRunsAsSimd(Deferred<?> result) {
        var _ = eagerly(result::get);
        assertThat(eagerly(() -> result.explain().toString()))
                .contains("SIMD", "in use")
                .doesNotContain("scalar");
    }

    private static void assertSameInBothTiers(Supplier<?> result) {
        Object scalar = PContext.sequential().withSimd(Simd.OFF).call(result::get);
        assertThat((Object) eagerly(result)).isEqualTo(scalar);
    }
}
