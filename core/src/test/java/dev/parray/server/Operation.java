package dev.parray.server;

import dev.parray.Deferred;
import dev.parray.PArray;
import dev.parray.PIntArray;
import dev.parray.PNested;
import dev.parray.PObjectArray;
import dev.parray.function.PIntUnaryOperator;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A terminal or storing operation, one of whose functions calls a <em>tap</em>: the identity, which a test may give
 * effects. Results can be compared by {@code Objects.deepEquals}.
 *
 * @param stopsEarly whether it may discard a failure, which can lie past the deciding element
 */
record Operation(String name, boolean stopsEarly, Body body) {
    interface Body {
        Object run(int length, PIntUnaryOperator tap);
    }

    private static final int ROW = 7;

    /** Enough bins for their table to be filled by regions. */
    private static final int MANY_BINS = 1 << 20;

    static List<Operation> all() {
        return Stream.of(reductions(), copies(), searches(), stores(), otherFunctions(), rows())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Operation> reductions() {
        return List.of(
                afterMap("sum", PIntArray::sum),
                afterMap("floating sum", xs -> xs.mapToDouble(x -> x / 3.0).sum()),
                afterMap("count", xs -> xs.filter(x -> x % 3 == 0).count()),
                afterMap("argMax", PIntArray::argMax),
                afterMap("statistics", xs -> xs.summaryStatistics().toString()),
                afterMap("reduce", xs -> xs.reduce(1, Integer::sum)),
                afterMap("collect", xs -> xs.collect(ArrayList<Integer>::new, List::add, List::addAll)),
                afterMap("sum of appends", xs -> xs.append(xs.reverse()).sum()),
                afterMap("deferred together", xs -> {
                    Deferred<Long> sum = xs.deferred().sum();
                    Deferred<Integer> odd =
                            xs.filter(x -> x % 2 == 1).deferred().reduce(0, (a, b) -> a ^ b);
                    PArray.evaluate(sum, odd);
                    return List.of(sum.get(), odd.get());
                }));
    }

    private static List<Operation> copies() {
        return List.of(
                afterMap("toArray", PIntArray::toArray),
                afterMap("toList", xs -> xs.boxed().toList()),
                afterMap("stream", xs -> xs.stream().toArray()),
                afterMap("dense filter", xs -> xs.filter(x -> x % 8 != 0).toArray()),
                afterMap("sparse filter", xs -> xs.filter(x -> x % 8 == 0).toArray()),
                afterMap("scan", xs -> xs.scan(0, Integer::sum).toArray()),
                afterMap(
                        "filtered prescan",
                        xs -> xs.filter(x -> x % 2 == 0)
                                .prescan(0, Integer::sum)
                                .toArray()),
                afterMap("append", xs -> xs.filter(x -> x % 2 == 0).append(xs).toArray()),
                afterMap("gather", xs -> xs.gather(scrambled((int) xs.count())).toArray()),
                afterMap("into", xs -> {
                    int[] destination = new int[(int) xs.count()];
                    xs.into(destination);
                    return destination;
                }),
                afterMap("into its own source", xs -> {
                    int[] destination = PArray.indices((int) xs.count()).toArray();
                    xs.zipWith(PArray.of(destination).reverse(), Integer::sum).into(destination);
                    return destination;
                }),
                afterMap("filter into a segment", xs -> {
                    int[] destination = new int[(int) xs.count()];
                    xs.filter(x -> x % 2 == 0).into(MemorySegment.ofArray(destination));
                    return destination;
                }));
    }

    private static List<Operation> searches() {
        return List.of(
                afterMap("noneMatch", xs -> xs.noneMatch(x -> x < 0)),
                search(
                        "findFirst",
                        (n, tap) -> PArray.indices(n)
                                .map(tap)
                                .filter(x -> x > n - 5)
                                .findFirst()),
                search(
                        "get of a scan",
                        (n, tap) -> mapped(n, tap).scan(0, Integer::sum).get(n - 2)),
                search(
                        "get of a filter",
                        (n, tap) -> mapped(n, tap).filter(x -> x % 2 == 0).get(n / 3)),
                search(
                        "slice of a filter",
                        (n, tap) -> mapped(n, tap)
                                .filter(x -> x % 2 == 0)
                                .slice(1, n / 3)
                                .toArray()),
                search(
                        "slice of a flatMap",
                        (n, tap) -> mapped(n / 4, tap)
                                .flatMap(x -> PArray.of(x, -x))
                                .slice(1, n / 3)
                                .toArray()));
    }

    private static List<Operation> stores() {
        return List.of(
                afterMap("materialize", xs -> xs.materialize().toArray()),
                afterMap("sorted", xs -> xs.sorted().toArray()),
                afterMap("sortedIndices", xs -> xs.sortedIndices().toArray()),
                afterMap("distinct", xs -> xs.map(x -> x / 3).distinct().toArray()),
                afterMap(
                        "distinct, far apart",
                        xs -> xs.map(x -> x * 0x9E3779B9).distinct().toArray()),
                afterMap(
                        "distinct objects",
                        xs -> xs.mapToObj(x -> x % 100).distinct().toList()),
                afterMap("topIndices", xs -> xs.topIndices(5).toArray()),
                afterMap("histogram", xs -> xs.map(x -> x & 15).histogram(16).toArray()),
                afterMap(
                        "reduceByIndex",
                        xs -> xs.reduceByIndex(xs.map(x -> x & 15), 16, 0, Integer::sum)
                                .toArray()),
                afterMap(
                        "reduceByIndex in regions",
                        xs -> xs.reduceByIndex(xs.map(x -> x * 23), MANY_BINS, 0, Integer::sum)
                                .toArray()),
                afterMap("groupBy", xs -> contents(xs.groupBy(xs.map(x -> x & 15), 16))),
                afterMap("partition", xs -> contents(xs.partition(x -> x % 3 == 0))),
                afterMap(
                        "scatter",
                        xs -> PArray.replicate(xs.count(), -1)
                                .scatter(xs.map(x -> x / 2), xs)
                                .toArray()),
                of("sorted in buckets", (n, tap) -> mapped(4 * n, tap).sorted().toArray()));
    }

    private static List<Operation> otherFunctions() {
        return List.of(
                of(
                        "filter's predicate",
                        (n, tap) -> scrambled(n)
                                .filter(x -> tap.applyAsInt(x) % 2 == 0)
                                .toArray()),
                of(
                        "partition's predicate",
                        (n, tap) -> contents(scrambled(n).partition(x -> tap.applyAsInt(x) % 2 == 0))),
                of(
                        "zip's operator",
                        (n, tap) -> scrambled(n)
                                .zipWith(PArray.indices(n), (a, b) -> tap.applyAsInt(a - b))
                                .toArray()),
                of("reduce's operator", (n, tap) -> scrambled(n).reduce(1, (a, b) -> tap.applyAsInt(a + b))),
                of(
                        "scan's operator",
                        (n, tap) -> scrambled(n)
                                .scan(1, (a, b) -> tap.applyAsInt(a + b))
                                .toArray()),
                of(
                        "reduceByIndex's operator",
                        (n, tap) -> scrambled(n)
                                .reduceByIndex(PArray.indices(n).map(i -> i & 3), 4, 0, (a, b) -> tap.applyAsInt(a + b))
                                .toArray()),
                of("forEach's action", (n, tap) -> {
                    int[] seen = new int[n];
                    scrambled(n).forEach(x -> seen[x] = tap.applyAsInt(x));
                    return seen;
                }),
                of(
                        "collect's supplier",
                        (n, tap) -> scrambled(n)
                                .collect(
                                        () -> new long[] {tap.applyAsInt(0)},
                                        (sum, x) -> sum[0] += x,
                                        (a, b) -> a[0] += b[0])),
                of(
                        "collect's accumulator",
                        (n, tap) -> scrambled(n)
                                .collect(
                                        () -> new long[1],
                                        (sum, x) -> sum[0] += tap.applyAsInt(x),
                                        (a, b) -> a[0] += b[0])),
                // It takes more than a block to have anything to combine.
                of(
                        "collect's combiner",
                        (n, tap) -> scrambled(n + 9_000)
                                .collect(
                                        () -> new long[1],
                                        (sum, x) -> sum[0] += x,
                                        (a, b) -> a[0] += b[0] + tap.applyAsInt(0))),
                of("max's comparator", (n, tap) -> scrambled(n).boxed().max(order(tap))),
                of(
                        "topIndices's comparator",
                        (n, tap) ->
                                scrambled(n).boxed().topIndices(5, order(tap)).toArray()),
                of(
                        "sorted's comparator",
                        (n, tap) -> fewBoxes(n).sorted(order(tap)).toList()),
                of(
                        "sortedIndices's comparator",
                        (n, tap) -> fewBoxes(n).sortedIndices(order(tap)).toArray()));
    }

    private static List<Operation> rows() {
        return List.of(
                afterMap(
                        "rows of a lazy array",
                        xs -> xs.chunked(ROW).mapToLong(PIntArray::sum).toArray()),
                of(
                        "flatMap's function",
                        (n, tap) -> scrambled(n / 4)
                                .flatMap(x -> PArray.indices(tap.applyAsInt(x) & 3))
                                .toArray()),
                of(
                        "sum of a flatMap",
                        (n, tap) -> scrambled(n / 4)
                                .flatMap(x -> PArray.indices(x & 3).map(tap))
                                .sum()),
                of(
                        "row function",
                        (n, tap) -> scrambled(n)
                                .chunked(ROW)
                                .mapToLong(row -> tap.applyAsInt((int) row.count()) + row.sum())
                                .sum()),
                of(
                        "nest of short rows",
                        (n, tap) -> scrambled(n)
                                .chunked(ROW)
                                .mapToLong(row -> row.map(tap).sum())
                                .toArray()),
                of(
                        "nest of long rows",
                        (n, tap) -> scrambled(n)
                                .chunked(n / 3)
                                .mapToInt(row -> row.map(tap).reduce(0, Integer::sum))
                                .toArray()),
                of(
                        "materialize of rows",
                        (n, tap) -> contents(scrambled(n)
                                .chunked(ROW)
                                .map(row -> row.filter(x -> tap.applyAsInt(x) % 2 == 0))
                                .materialize())),
                of(
                        "scans of long rows",
                        (n, tap) -> scrambled(n)
                                .chunked(n / 3)
                                .flatMap(row -> row.map(tap).scan(0, Integer::sum))
                                .toArray()),
                of("captured lazy array", (n, tap) -> {
                    PIntArray captured = mapped(n, tap);
                    return PArray.indices(3).mapToLong(i -> i + captured.sum()).toArray();
                }));
    }

    private static Operation of(String name, Body body) {
        return new Operation(name, false, body);
    }

    private static Operation search(String name, Body body) {
        return new Operation(name, true, body);
    }

    private static Operation afterMap(String name, Function<PIntArray, Object> terminal) {
        return of(name, (n, tap) -> terminal.apply(mapped(n, tap)));
    }

    private static PIntArray mapped(int length, PIntUnaryOperator tap) {
        return scrambled(length).map(tap);
    }

    /** The indices, out of order. */
    private static PIntArray scrambled(int length) {
        return PArray.indices(length).map(i -> i * 1009 % length);
    }

    /** Fewer, since comparison sorts are slow, but still several pieces to merge. */
    private static PObjectArray<Integer> fewBoxes(int length) {
        return scrambled(length / 4).boxed();
    }

    private static Comparator<Integer> order(PIntUnaryOperator tap) {
        return (a, b) -> tap.applyAsInt(Integer.compare(a, b));
    }

    private static Object[] contents(PNested<PIntArray> rows) {
        return new Object[] {rows.lengths().toArray(), rows.flatten().toArray()};
    }

    @Override
    public String toString() {
        return name;
    }
}
