package dev.parray.benchmarks.nested;

import static dev.parray.benchmarks.nested.Ragged.PARRAY;

import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.benchmarks.harness.Case;
import dev.parray.benchmarks.harness.Inputs;
import dev.parray.benchmarks.harness.Suite;
import dev.parray.benchmarks.harness.Trial;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Row pipelines on each shape of rows. n counts the elements of all rows. */
public final class NestedSuite implements Suite {
    static final int ELEMENTS = 2_000_000;
    private static final int INNER_LENGTH = 64;

    @Override
    public List<Case> cases() {
        List<RowShape> all = List.of(RowShape.values());
        List<RowShape> some = List.of(RowShape.MEAN_20, RowShape.POWER_LAW);
        return Stream.of(
                        onShapes("filtered sum", all, rows -> rows.filteredSum(0.5)),
                        onShapes("max", all, Ragged::max),
                        onShapes("sum of sines", all, Ragged::sumOfSines),
                        onShapes("subtract the mean", some, Ragged::centre),
                        onShapes("scan", some, Ragged::scan),
                        onShapes("filter", some, rows -> rows.filter(0.5)),
                        Stream.of(
                                Case.of("flatMap over 64, then sum", NestedSuite::allPairs),
                                Case.of("flatMap to two or none", NestedSuite::roots)))
                .flatMap(Function.identity())
                .map(job -> job.at(ELEMENTS))
                .toList();
    }

    private static Stream<Case> onShapes(String name, List<RowShape> shapes, Function<Ragged, Trial> job) {
        return shapes.stream().map(shape -> Case.of(name + ": " + shape, n -> job.apply(new Ragged(shape, n))));
    }

    private static Trial allPairs(int n) {
        double[] outer = Inputs.doubles(n / INNER_LENGTH, 1);
        double[] inner = Inputs.doubles(INNER_LENGTH, 2);
        PDoubleArray ys = PArray.of(inner);
        return new Trial()
                .add(
                        PARRAY,
                        () -> PArray.of(outer).flatMap(x -> ys.map(y -> x * y)).sum())
                .add(
                        Ragged.NESTED_STREAMS,
                        () -> Arrays.stream(outer)
                                .parallel()
                                .flatMap(x -> Arrays.stream(inner).map(y -> x * y))
                                .reduce(0, Double::sum))
                .add(
                        Ragged.STREAM_OF_LOOPS,
                        () -> Arrays.stream(outer)
                                .parallel()
                                .map(x -> {
                                    double sum = 0;
                                    for (double y : inner) {
                                        sum += x * y;
                                    }
                                    return sum;
                                })
                                .reduce(0, Double::sum));
    }

    private static Trial roots(int n) {
        double[] values = Inputs.doubles(n, 1);
        return new Trial()
                .add(
                        PARRAY,
                        () -> PArray.of(values)
                                .flatMap(x -> x < 0.5
                                        ? PArray.of(new double[0])
                                        : PArray.of(1 - Math.sqrt(x), 1 + Math.sqrt(x)))
                                .toArray())
                .add(
                        Ragged.NESTED_STREAMS,
                        () -> Arrays.stream(values)
                                .parallel()
                                .flatMap(x -> x < 0.5
                                        ? DoubleStream.empty()
                                        : DoubleStream.of(1 - Math.sqrt(x), 1 + Math.sqrt(x)))
                                .toArray())
                .add(
                        Ragged.STREAM_OF_LOOPS,
                        () -> Arrays.stream(values)
                                .parallel()
                                .mapMulti((x, out) -> {
                                    if (x >= 0.5) {
                                        out.accept(1 - Math.sqrt(x));
                                        out.accept(1 + Math.sqrt(x));
                                    }
                                })
                                .toArray());
    }
}
