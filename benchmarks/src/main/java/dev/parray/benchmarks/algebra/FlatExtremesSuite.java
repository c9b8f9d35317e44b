package dev.parray.benchmarks.algebra;

import static dev.parray.benchmarks.harness.Case.HUGE;
import static dev.parray.benchmarks.harness.Peer.PARRAY;

import dev.parray.Deferred;
import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.benchmarks.harness.Case;
import dev.parray.benchmarks.harness.Inputs;
import dev.parray.benchmarks.harness.Suite;
import dev.parray.benchmarks.harness.Trial;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Inputs on which sorts and histograms tend to collapse, and the price of fusing reductions or leaving the heap. */
public final class FlatExtremesSuite implements Suite {
    @Override
    public List<Case> cases() {
        return Stream.of(
                        sorting(
                                "sorted: already sorted",
                                n -> IntStream.range(0, n).toArray()),
                        sorting("sorted: constant", n -> new int[n]),
                        sorting("sorted: four values", n -> Inputs.ints(n, 1, 4)),
                        binning("4 bins", 4, 4),
                        binning("100,000 bins", 100_000, 100_000),
                        binning("10M bins", 10_000_000, 10_000_000),
                        binning("10M bins, equal keys", 10_000_000, 1),
                        Stream.of(
                                Case.of("sum, sum of squares, min and max together", FlatExtremesSuite::together),
                                Case.of("sum of squares, off-heap", FlatExtremesSuite::offHeap)))
                .flatMap(Function.identity())
                .map(job -> job.at(HUGE))
                .toList();
    }

    private static Stream<Case> sorting(String name, IntFunction<int[]> input) {
        return Stream.of(Case.of(name, n -> StoredCases.sorted(input.apply(n))));
    }

    /** No more bins than elements, which keeps a small run small. */
    private static Stream<Case> binning(String name, int bins, int keysInUse) {
        IntFunction<int[]> keys = n -> Inputs.ints(n, 1, Math.min(keysInUse, n));
        return Stream.of(
                Case.of("histogram: " + name, n -> StoredCases.histogram(keys.apply(n), Math.min(bins, n))),
                Case.of("reduceByIndex: " + name, n -> StoredCases.reduceByIndex(keys.apply(n), Math.min(bins, n))));
    }

    private static Trial together(int n) {
        PDoubleArray values = PArray.of(Inputs.doubles(n, 1));
        return new Trial()
                .add(PARRAY, () -> {
                    Deferred<Double> sum = values.deferred().sum();
                    PArray.evaluate(
                            sum,
                            values.map(x -> x * x).deferred().sum(),
                            values.deferred().min(),
                            values.deferred().max());
                    return sum.get().doubleValue();
                })
                .add(PARRAY.named("PArray, the sum alone"), () -> values.sum());
    }

    private static Trial offHeap(int n) {
        double[] values = Inputs.doubles(n, 1);
        MemorySegment segment = Inputs.offHeap(MemorySegment.ofArray(values));
        return new Trial()
                .add(PARRAY, () -> PArray.ofDoubles(segment).map(x -> x * x).sum())
                .add(
                        PARRAY.named("PArray, on the heap"),
                        () -> PArray.of(values).map(x -> x * x).sum());
    }
}
