package dev.parray.benchmarks.lambda;

import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.PIntArray;
import dev.parray.PLongArray;
import dev.parray.Plan;
import dev.parray.function.PDoubleUnaryOperator;
import dev.parray.function.PIntPredicate;
import dev.parray.function.PIntToDoubleFunction;
import dev.parray.function.PIntToLongFunction;
import dev.parray.function.PIntUnaryOperator;
import dev.parray.function.PLongUnaryOperator;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * One lambda in the same pipeline of both libraries. Streams add doubles with {@code reduce}, which is faster than their
 * compensated {@code sum}.
 */
record Job(Supplier<Object> parray, Supplier<Object> stream, Supplier<Plan> plan) {
    static Job sum(double[] values, PDoubleUnaryOperator function) {
        return summing(
                () -> PArray.of(values).map(function),
                () -> Arrays.stream(values).parallel().map(function).reduce(0, Double::sum));
    }

    static Job sumOverIndices(int n, PIntToDoubleFunction function) {
        return summing(
                () -> PArray.indices(n).mapToDouble(function),
                () -> IntStream.range(0, n).parallel().mapToDouble(function).reduce(0, Double::sum));
    }

    static Job wrappingSum(long[] values, PLongUnaryOperator function) {
        return wrapping(
                () -> PArray.of(values).map(function),
                () -> Arrays.stream(values).parallel().map(function).sum());
    }

    static Job wrappingSumOverIndices(int n, PIntToLongFunction function) {
        return wrapping(
                () -> PArray.indices(n).mapToLong(function),
                () -> IntStream.range(0, n).parallel().mapToLong(function).sum());
    }

    static Job map(int[] values, PIntUnaryOperator function) {
        return storing(
                () -> PArray.of(values).map(function),
                () -> Arrays.stream(values).parallel().map(function).toArray());
    }

    static Job tabulate(int n, PIntUnaryOperator function) {
        return storing(
                () -> PArray.indices(n).map(function),
                () -> IntStream.range(0, n).parallel().map(function).toArray());
    }

    static Job countIndices(int n, PIntPredicate test) {
        return new Job(
                () -> PArray.indices(n).filter(test).count(),
                () -> IntStream.range(0, n).parallel().filter(test).count(),
                () -> PArray.indices(n).filter(test).deferred().count().explain());
    }

    private static Job summing(Supplier<PDoubleArray> array, Supplier<Object> stream) {
        return new Job(
                () -> array.get().sum(),
                stream,
                () -> array.get().deferred().sum().explain());
    }

    private static Job wrapping(Supplier<PLongArray> array, Supplier<Object> stream) {
        return new Job(
                () -> array.get().wrappingSum(),
                stream,
                () -> array.get().deferred().wrappingSum().explain());
    }

    private static Job storing(Supplier<PIntArray> array, Supplier<Object> stream) {
        return new Job(() -> array.get().toArray(), stream, () -> array.get().explain());
    }
}
