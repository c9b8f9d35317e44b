package dev.parray.benchmarks.programs;

import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.PIntArray;
import dev.parray.PNested;
import dev.parray.benchmarks.harness.Case;
import dev.parray.benchmarks.harness.Inputs;
import dev.parray.benchmarks.harness.Peer;
import dev.parray.benchmarks.harness.Suite;
import dev.parray.benchmarks.harness.Trial;
import dev.parray.examples.arrays.BreadthFirstSearch;
import dev.parray.examples.arrays.CallOption;
import dev.parray.examples.arrays.ConjugateGradient;
import dev.parray.examples.arrays.EventQuery;
import dev.parray.examples.arrays.Graph;
import dev.parray.examples.arrays.HeatStencil;
import dev.parray.examples.arrays.KMeans;
import dev.parray.examples.arrays.LineItems;
import dev.parray.examples.arrays.Mandelbrot;
import dev.parray.examples.arrays.Muons;
import dev.parray.examples.arrays.PageRank;
import dev.parray.examples.arrays.Points;
import dev.parray.examples.arrays.PricingSummary;
import dev.parray.examples.arrays.PrimeSieve;
import dev.parray.examples.arrays.Quickhull;
import dev.parray.examples.arrays.SparseMatrix;
import dev.parray.examples.arrays.TpchQueries;
import dev.parray.examples.arrays.WordCount;
import dev.parray.examples.input.Generated;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Each example program as it is shipped, beside a hand-tuned loop and a parallel stream over blocks of that loop. */
public final class ProgramsSuite implements Suite {
    // A program has several kernels to compile, and its rivals have long loops that are called seldom.
    private static final Peer PARRAY = Peer.PARRAY.warmingUp(4000);
    private static final Peer LOOP = Peer.LOOP.warmingUp(600);
    private static final Peer PARALLEL_STREAM = Peer.PARALLEL_STREAM.warmingUp(800);

    @Override
    public List<Case> cases() {
        return List.of(
                program("sparse product", 100_000, ProgramsSuite::product),
                program("conjugate gradient, 50 steps", 40_000, ProgramsSuite::conjugateGradient),
                program("PageRank", 50_000, ProgramsSuite::pageRank),
                program("breadth-first search", 200_000, ProgramsSuite::search),
                program("quickhull", 1_000_000, ProgramsSuite::quickhull),
                program(
                        "prime sieve",
                        10_000_000,
                        n -> trial(() -> PrimeSieve.below(n).toArray(), split -> NumericRivals.primesBelow(split, n))),
                program("k-means, 16 centres, 5 steps", 100_000, ProgramsSuite::kMeans),
                program("TPC-H Q1", 1_000_000, ProgramsSuite::pricingSummary),
                program("TPC-H Q6", 1_000_000, ProgramsSuite::forecastRevenue),
                program("word count", 10_000_000, ProgramsSuite::wordCount),
                program("event query", 100_000, ProgramsSuite::events),
                program("Monte Carlo option", 1_000_000, ProgramsSuite::option).within(0.03),
                program("heat stencil, 1,000 steps", 100_000, ProgramsSuite::heat),
                program("Mandelbrot", 250_000, ProgramsSuite::mandelbrot));
    }

    /** The set-up calls PArray too, and must start no thread in a rival's JVM. */
    private static Case program(String name, int size, IntFunction<Trial> setUp) {
        return Case.of(name, n -> PContext.sequential().call(() -> setUp.apply(n)))
                .at(size);
    }

    private static Trial trial(Supplier<?> program, Function<Split, ?> rival) {
        return new Trial()
                .add(PARRAY, program)
                .add(PARALLEL_STREAM, () -> rival.apply(Split.PARALLEL_STREAM))
                .add(LOOP, () -> rival.apply(Split.WHOLE));
    }

    private static Trial product(int rows) {
        SparseMatrix matrix = Generated.matrix(rows);
        SparseRivals rivals = new SparseRivals(matrix.columns());
        double[] values = matrix.values().flatten().toArray();
        double[] x = Inputs.doubles(rows, 1);
        double[] y = new double[rows];
        return trial(
                () -> {
                    matrix.times(PArray.of(x)).into(y);
                    return y;
                },
                split -> rivals.product(split, values, x, y));
    }

    private static Trial conjugateGradient(int rows) {
        SparseMatrix matrix = Generated.laplacian((int) Math.sqrt(rows));
        SparseRivals rivals = new SparseRivals(matrix.columns());
        double[] values = matrix.values().flatten().toArray();
        double[] b = Inputs.doubles(matrix.height(), 1);
        return trial(
                () -> ConjugateGradient.solve(matrix, PArray.of(b), 0, 50, _ -> {})
                        .x()
                        .toArray(),
                split -> rivals.conjugateGradient(split, values, b, 50));
    }

    private static Trial pageRank(int vertices) {
        Graph graph = Generated.graph(vertices);
        PageRank pageRank = new PageRank(graph);
        SparseRivals rivals = new SparseRivals(graph.predecessors());
        double[] outDegrees = graph.successors().lengths().asDoubleArray().toArray();
        return trial(() -> pageRank.ranks(1e-8, _ -> {}).toArray(), split -> rivals.pageRank(split, outDegrees, 1e-8));
    }

    private static Trial search(int vertices) {
        PNested<PIntArray> successors = Generated.graph(vertices).successors();
        SparseRivals rivals = new SparseRivals(successors);
        return trial(() -> BreadthFirstSearch.distances(successors, 0, _ -> {}), split -> rivals.distances(split, 0));
    }

    private static Trial quickhull(int count) {
        Points points = Generated.points(count);
        return trial(new Quickhull(points)::corners, new GeometryRivals(points)::hull);
    }

    private static Trial kMeans(int count) {
        Points points = Generated.points(count);
        Points first = Generated.points(16);
        GeometryRivals rivals = new GeometryRivals(points);
        return trial(
                () -> KMeans.cluster(points, first, 5, _ -> {}).centres().x(),
                split -> rivals.cluster(split, first, 5));
    }

    private static Trial pricingSummary(int rows) {
        LineItems items = Generated.lineItems(rows);
        return trial(
                () -> charges(TpchQueries.pricingSummary(items).get()),
                split -> charges(QueryRivals.pricingSummary(split, items)));
    }

    private static List<Double> charges(PricingSummary summary) {
        return summary.groups().stream().map(PricingSummary.Group::charge).toList();
    }

    private static Trial forecastRevenue(int rows) {
        LineItems items = Generated.lineItems(rows);
        return trial(
                () -> TpchQueries.forecastRevenue(items).get(), split -> QueryRivals.forecastRevenue(split, items));
    }

    private static Trial wordCount(int bytes) {
        byte[] text = Generated.text(bytes);
        MemorySegment offHeap = Arena.ofAuto().allocate(bytes).copyFrom(MemorySegment.ofArray(text));
        return trial(() -> WordCount.of(offHeap), split -> QueryRivals.wordCount(split, text));
    }

    private static Trial events(int events) {
        Muons muons = Generated.muons(events);
        return trial(() -> EventQuery.spectrum(muons, 100).toArray(), split -> QueryRivals.spectrum(split, muons, 100));
    }

    private static Trial option(int paths) {
        CallOption option = new CallOption(100, 105, 0.05, 0.2, 1);
        return trial(
                () -> parts(option.estimate(paths, 1)), split -> parts(NumericRivals.estimate(split, option, paths)));
    }

    private static List<Double> parts(CallOption.Estimate estimate) {
        return List.of(estimate.price(), estimate.standardError());
    }

    private static Trial heat(int cells) {
        double[] rod = Generated.rod(cells);
        return trial(() -> HeatStencil.after(rod, 1_000, _ -> {}), split -> NumericRivals.heatAfter(split, rod, 1_000));
    }

    private static Trial mandelbrot(int pixels) {
        int side = (int) Math.sqrt(pixels);
        return trial(
                () -> Mandelbrot.escapeTimes(side, side, 256).toArray(),
                split -> NumericRivals.escapeTimes(split, side, 256));
    }
}
