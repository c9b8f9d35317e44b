package dev.parray.benchmarks.pipelines;

import static dev.parray.benchmarks.harness.Case.HUGE;
import static dev.parray.benchmarks.harness.Case.LARGE;
import static dev.parray.benchmarks.harness.Peer.HAND_SIMD;
import static dev.parray.benchmarks.harness.Peer.LOOP;
import static dev.parray.benchmarks.harness.Peer.PARALLEL_STREAM;
import static dev.parray.benchmarks.harness.Peer.PARRAY;
import static dev.parray.benchmarks.harness.Peer.STREAM;

import dev.parray.PArray;
import dev.parray.benchmarks.harness.Case;
import dev.parray.benchmarks.harness.Chunks;
import dev.parray.benchmarks.harness.Inputs;
import dev.parray.benchmarks.harness.Suite;
import dev.parray.benchmarks.harness.Trial;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The everyday pipelines, over all four element types. */
public final class PipelinesSuite implements Suite {
    @Override
    public List<Case> cases() {
        return List.of(
                sized("sum of even squares, long", PipelinesSuite::evenSquares).moving(8),
                sized("filter, map, sum of a range, long", PipelinesSuite::tripledEvens),
                sized("dot product, double", PipelinesSuite::dot).moving(16),
                sized("sum of vector lengths, double", PipelinesSuite::lengths).moving(16),
                sized("largest difference, float", PipelinesSuite::largestGap).moving(8),
                sized("cubic to array, float", PipelinesSuite::cubic).moving(8),
                sized("count in a range, int", PipelinesSuite::countBetween).moving(4),
                sized("filter to array, int", PipelinesSuite::keepBelow).moving(6));
    }

    private static Case sized(String name, IntFunction<Trial> setUp) {
        return Case.of(
                        name,
                        n -> setUp.apply(n)
                                .onlyIf(n < LARGE, STREAM)
                                .onlyIf(n >= LARGE, PARALLEL_STREAM, HAND_SIMD, LOOP))
                .at(10, 1_000, LARGE, HUGE);
    }

    private static Trial evenSquares(int n) {
        long[] values = Inputs.longs(n, 1, 100_000);
        return new Trial()
                .add(
                        PARRAY,
                        () -> PArray.of(values)
                                .filter(x -> x % 2 == 0)
                                .map(x -> x * x)
                                .sum())
                .add(
                        STREAM,
                        () -> Arrays.stream(values)
                                .filter(x -> x % 2 == 0)
                                .map(x -> x * x)
                                .sum())
                .add(
                        PARALLEL_STREAM,
                        () -> Arrays.stream(values)
                                .parallel()
                                .filter(x -> x % 2 == 0)
                                .map(x -> x * x)
                                .sum())
                .add(LOOP, () -> Loops.evenSquares(values, 0, n))
                .add(HAND_SIMD, () -> Chunks.sum(n, (from, to) -> HandWritten.evenSquares(values, from, to)));
    }

    private static Trial tripledEvens(int n) {
        return new Trial()
                .add(
                        PARRAY,
                        () -> PArray.range(0, n)
                                .filter(x -> x % 2 == 0)
                                .map(x -> x * 3)
                                .sum())
                .add(
                        STREAM,
                        () -> LongStream.range(0, n)
                                .filter(x -> x % 2 == 0)
                                .map(x -> x * 3)
                                .sum())
                .add(
                        PARALLEL_STREAM,
                        () -> LongStream.range(0, n)
                                .parallel()
                                .filter(x -> x % 2 == 0)
                                .map(x -> x * 3)
                                .sum())
                .add(LOOP, () -> Loops.tripledEvens(0, n))
                .add(HAND_SIMD, () -> Chunks.sum(n, HandWritten::tripledEvens));
    }

    private static Trial dot(int n) {
        double[] a = Inputs.doubles(n, 1);
        double[] b = Inputs.doubles(n, 2);
        return new Trial()
                .add(
                        PARRAY,
                        () -> PArray.of(a)
                                .zipWith(PArray.of(b), (x, y) -> x * y)
                                .sum())
                .add(
                        STREAM,
                        () -> IntStream.range(0, n)
                                .mapToDouble(i -> a[i] * b[i])
                                .reduce(0, Double::sum))
                .add(
                        PARALLEL_STREAM,
                        () -> IntStream.range(0, n)
                                .parallel()
                                .mapToDouble(i -> a[i] * b[i])
                                .reduce(0, Double::sum))
                .add(LOOP, () -> Loops.dot(a, b, 0, n))
                .add(HAND_SIMD, () -> Chunks.merge(n, Double::sum, (from, to) -> HandWritten.dot(a, b, from, to)));
    }

    private static Trial lengths(int n) {
        double[] x = Inputs.doubles(n, 1);
        double[] y = Inputs.doubles(n, 2);
        return new Trial()
                .add(
                        PARRAY,
                        () -> PArray.indices(n)
                                .mapToDouble(i -> Math.sqrt(x[i] * x[i] + y[i] * y[i]))
                                .sum())
                .add(
                        STREAM,
                        () -> IntStream.range(0, n)
                                .mapToDouble(i -> Math.sqrt(x[i] * x[i] + y[i] * y[i]))
                                .reduce(0, Double::sum))
                .add(
                        PARALLEL_STREAM,
                        () -> IntStream.range(0, n)
                                .parallel()
                                .mapToDouble(i -> Math.sqrt(x[i] * x[i] + y[i] * y[i]))
                                .reduce(0, Double::sum))
                .add(LOOP, () -> Loops.lengths(x, y, 0, n))
                .add(HAND_SIMD, () -> Chunks.merge(n, Double::sum, (from, to) -> HandWritten.lengths(x, y, from, to)));
    }

    private static Trial largestGap(int n) {
        float[] a = Inputs.floats(n, 1);
        float[] b = Inputs.floats(n, 2);
        return new Trial()
                .add(
                        PARRAY,
                        () -> PArray.of(a)
                                .zipWith(PArray.of(b), (x, y) -> Math.abs(x - y))
                                .max()
                                .orElseThrow())
                .add(
                        STREAM,
                        () -> IntStream.range(0, n)
                                .mapToDouble(i -> Math.abs(a[i] - b[i]))
                                .max()
                                .orElseThrow())
                .add(
                        PARALLEL_STREAM,
                        () -> IntStream.range(0, n)
                                .parallel()
                                .mapToDouble(i -> Math.abs(a[i] - b[i]))
                                .max()
                                .orElseThrow())
                .add(LOOP, () -> Loops.largestGap(a, b, 0, n))
                .add(HAND_SIMD, () -> Chunks.merge(n, Math::max, (from, to) -> HandWritten.largestGap(a, b, from, to)));
    }

    private static Trial cubic(int n) {
        float[] values = Inputs.floats(n, 1);
        return new Trial()
                .add(PARRAY, () -> PArray.of(values).map(Loops::cubic).toArray())
                .add(STREAM, () -> cubic(IntStream.range(0, n), values))
                .add(PARALLEL_STREAM, () -> cubic(IntStream.range(0, n).parallel(), values))
                .add(LOOP, () -> Loops.cubic(values, new float[n], 0, n))
                .add(HAND_SIMD, () -> {
                    float[] results = new float[n];
                    Chunks.forEach(n, (seat, from, to) -> HandWritten.cubic(values, results, from, to));
                    return results;
                });
    }

    /** There is no stream of floats, so the stream fills an array by index. */
    private static float[] cubic(IntStream indices, float[] values) {
        float[] results = new float[values.length];
        indices.forEach(i -> results[i] = Loops.cubic(values[i]));
        return results;
    }

    private static Trial countBetween(int n) {
        int[] values = Inputs.ints(n, 1, 1000);
        return new Trial()
                .add(
                        PARRAY,
                        () -> PArray.of(values).filter(x -> x >= 250 && x < 750).count())
                .add(
                        STREAM,
                        () -> Arrays.stream(values)
                                .filter(x -> x >= 250 && x < 750)
                                .count())
                .add(
                        PARALLEL_STREAM,
                        () -> Arrays.stream(values)
                                .parallel()
                                .filter(x -> x >= 250 && x < 750)
                                .count())
                .add(LOOP, () -> Loops.countBetween(values, 250, 750, 0, n))
                .add(
                        HAND_SIMD,
                        () -> Chunks.sum(n, (from, to) -> HandWritten.countBetween(values, 250, 750, from, to)));
    }

    private static Trial keepBelow(int n) {
        int[] values = Inputs.ints(n, 1, 1000);
        return new Trial()
                .add(PARRAY, () -> PArray.of(values).filter(x -> x < 500).toArray())
                .add(STREAM, () -> Arrays.stream(values).filter(x -> x < 500).toArray())
                .add(
                        PARALLEL_STREAM,
                        () -> Arrays.stream(values)
                                .parallel()
                                .filter(x -> x < 500)
                                .toArray())
                .add(LOOP, () -> Loops.keepBelow(values, 500))
                .add(HAND_SIMD, () -> HandWritten.keepBetween(values, Integer.MIN_VALUE, 500));
    }
}
