package dev.parray;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.parray.fusion.exec.Settings;
import dev.parray.fusion.policy.Clock;
import dev.parray.gang.work.Scope;
import dev.parray.task.Par;
import java.util.Comparator;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.LongAdder;
import org.junit.jupiter.api.Test;

/** What plans say. This class is in the library's own package, and must still count as the user's code. */
class PlanTest {
    private static final int N = 100_000;
    private static final String PIECES = "temporary: the elements in pieces";

    private final double[] data = new SplittableRandom(1).doubles(N).toArray();
    private final PDoubleArray numbers = PArray.of(data);
    private final PDoubleArray doubled = numbers.map(x -> x * 2);
    private final PNested<PDoubleArray> rows = numbers.chunked(100);
    private final PIntArray keys = PArray.indices(N).map(i -> i % 100);

    @Test
    void packingCountsItsPieces() {
        PNested<PDoubleArray> mapped = rows.map(row -> row.map(x -> x + 1));
        assertTemporaries(numbers.filter(x -> x > 0.5).explain(), PIECES);
        assertTemporaries(mapped.flatten().explain(), PIECES);
        assertTemporaries(mapped.explain(), PIECES);
        assertTemporaries(PArray.explainRun(mapped::materialize), PIECES);
        assertTemporaries(numbers.filter(x -> x > 0.5).reverse().explain(), PIECES, "stored, because it has gaps");
        assertTemporaries(numbers.slice(0, 100).filter(x -> x > 0.5).explain());
    }

    @Test
    void aFilterThatCountsFirstHasNoPieces() {
        PDoubleArray most = numbers.filter(x -> x > 0.1);
        assertTemporaries(PArray.explainRun(most::toArray), PIECES);
        for (Plan plan : List.of(most.explain(), PArray.explainRun(most::toArray))) {
            assertTemporaries(plan);
            assertThat(plan.toString()).contains("runs twice, first to count");
        }
    }

    @Test
    void intoCountsItsTemporary() {
        double[] target = new double[N];
        PDoubleArray flat = rows.map(row -> row.map(x -> x + 1)).flatten();
        assertTemporaries(PArray.explainRun(() -> flat.into(target)), PIECES, "into must know that it fits");
        assertTemporaries(PArray.explainRun(() -> numbers.reverse().into(data)), "may read the destination");
        assertTemporaries(PArray.explainRun(() -> doubled.into(data)));
    }

    @Test
    void flagsOffsetsAndCopiesOfListsAreCounted() {
        LongAdder calls = new LongAdder();
        PDoubleArray kept = numbers.filter(x -> {
            calls.increment();
            return x > 0.5;
        });
        Plan captures = PArray.indices(3).mapToDouble(i -> kept.sum() + i).explain();
        assertTemporaries(captures, "is captured by a function", "a flag for each position");
        assertTemporaries(
                numbers.segmentByLengths(PArray.of(1, N - 1))
                        .mapToDouble(row -> row.sum())
                        .explain(),
                "the offsets of the rows");
        assertTemporaries(
                PArray.of(new LinkedList<>(List.of("a")))
                        .mapToInt(String::length)
                        .explain(),
                "a copy of a list");
    }

    @Test
    void batchesOfRowsAreCounted() {
        PDoubleArray flat = rows.map(row -> row.map(x -> x + 1)).flatten();
        Deferred<Double> smoothed = flat.deferred().reduce(0, (s, x) -> s / 2 + x);
        assertTemporaries(smoothed.explain(), PIECES, "one batch of rows at a time");
        assertThat(PArray.explainRun(smoothed::get).toString()).contains("get at PlanTest.java:", "one batch of rows");
    }

    @Test
    void aSliceOfAFilterStopsEarly() {
        PDoubleArray page = numbers.filter(x -> x > 0.5).slice(0, 20);
        for (Plan plan : List.of(page.explain(), PArray.explainRun(page::toArray))) {
            assertTemporaries(plan, "stops early, once it has stored the first 20 elements");
            assertThat(plan.toString()).doesNotContain("stored, because");
        }
    }

    @Test
    void gathersAreToldFromLoads() {
        assumeSimd();
        double[] f = data;
        int n = data.length / 100;
        assertThat(PArray.indices(N).mapToDouble(k -> f[k]).explain().toString())
                .doesNotContain("lane by lane");
        assertSays(PArray.indices(N).mapToDouble(k -> f[k / n * n + k % n]), here() + "gathers from", "fixed offset");
        assertSays(numbers.gather(keys), "lane by lane: a built-in operation gathers");
    }

    @Test
    void callsAndRemaindersRunLaneByLane() {
        assumeSimd();
        PDoubleArray waves = numbers.map(x -> Math.sin(x));
        assertSays(waves, "lane by lane: " + line(-1) + "calls Math.sin; withFastMath(true)");
        assertThat(PContext.current().withFastMath(true).call(waves::explain).toString())
                .doesNotContain("lane by lane");
        assertSays(numbers.map(Math::exp), "lane by lane: PlanTest.java: calls Math.exp");
        assertSays(numbers.map(x -> x % 3), here() + "takes a floating remainder; ");
    }

    @Test
    void aDroppedKernelIsReportedWithItsGather() {
        assumeSimd();
        double[] f = data;
        String place = line(1);
        PDoubleArray strided = PArray.indices(N / 2).mapToDouble(k -> f[2 * k]);
        Settings settings = Settings.of(Scope.current()).withClock(new Quickening());
        Scope.call(
                Scope.current().crew(),
                settings,
                () -> PContext.sequential().withSimd(Simd.AUTO).call(() -> {
                    for (int i = 0; i < 20_000 && !strided.explain().toString().contains("dropped"); i++) {
                        assertThat(strided.toArray()).hasSize(N / 2);
                    }
                    assertSays(strided, "scalar: " + place + "the lifted kernel measured slower", place + "gathers");
                    return true;
                }));
    }

    @Test
    void anOperationWithNoInnerLoopIsNamedAtTheUsersLine() {
        assertSays(rows.mapToDouble(row -> row.sorted().get(0)), here() + "calls sorted, which has no inner loop; ");
        assertSays(rows.mapToLong(row -> row.topIndices(2).sum()), here() + "calls topIndices, ");
        assertSays(rows.mapToLong(row -> row.distinct().count()), here() + "calls distinct, ");
        assertSays(rows.mapToDouble(row -> row.materialize().sum()), here() + "calls materialize, ");
        assertSays(rows.mapToInt(row -> row.toArray().length), here() + "calls toArray, ");
        assertSays(rows.mapToLong(row -> row.partition(x -> x > 0).count()), here() + "calls partition, ");
        assertSays(rows.mapToLong(row -> row.histogram(0, 1, 4).sum()), here() + "calls histogram, ");
        assertSays(rows.map(PDoubleArray::sorted), "PlanTest.java: calls sorted, ");
    }

    @Test
    void aReasonOutsideAnyFunctionTakesTheLineOfTheNearest() {
        PObjectArray<String> words = PArray.of(List.of("a", "bc"));
        PNested<PObjectArray<String>> groups = words.groupBy(PArray.of(0, 1), 2);
        assertSays(words.mapToInt(word -> word.length()), here() + "the map takes objects; ");
        assertSays(
                groups.mapToLong(g -> g.mapToInt(String::length).sum()), here() + "the map reads a row of objects; ");
        assertSays(numbers.scan(0, (s, x) -> 0.9 * s + x), here() + "the scan's operator is not associative");
    }

    @Test
    void eachScalarInnerLoopHasAReason() {
        assumeSimd();
        assertSays(rows.mapToDouble(row -> row.scan(0, Double::sum).sum()), "at a time: " + here() + "scans its row; ");
        assertSays(rows.mapToDouble(r -> r.map(x -> r.sum() * x).sum()), here() + "has an inner loop");
        assertSays(rows.mapToDouble(r -> r.reduce(0, (s, x) -> s / 2 + x)), here() + "the reduce's operator is not");
        assertSays(rows.mapToDouble(row -> row.get(1) - row.get(0)), here() + "makes or reads a PArray");
    }

    @Test
    void aNestThatIsTooLargeSaysSo() {
        assumeSimd();
        PDoubleArray spreads = rows.mapToDouble(row -> {
            double top = row.max().orElse(0);
            double total = row.map(x -> Math.exp(x - top)).sum();
            double mean = row.map(x -> x * Math.exp(x - top) / total).sum();
            double second =
                    row.map(x -> Math.pow(x - mean, 3) * Math.exp(x - top)).sum();
            return second + row.map(x -> Math.log(x + mean) * Math.sin(x)).sum();
        });
        assertThat(spreads.explain().toString().lines().filter(line -> line.contains("inner loop ")))
                .hasSize(5)
                .doesNotHaveDuplicates()
                .allMatch(line -> line.matches(".*at a time: PlanTest.java:\\d+: .*too large for vector code; .+"));
    }

    @Test
    void operationsThatRunAtOnceShowTheirWork() {
        PObjectArray<Double> boxes = doubled.boxed();
        Map<String, Runnable> operations = Map.of(
                "sorted at .*radix sort.*temporary: the buckets", doubled::sorted,
                "sorted at .*merge sort", () -> boxes.sorted(Comparator.naturalOrder()),
                "sortedIndices at .*temporary: an input.*radix sort", doubled::sortedIndices,
                "topIndices at .*map -> buffer.*candidates", () -> doubled.topIndices(3),
                "distinct at .*sifts", keys::distinct,
                "histogram at .*counts the keys", () -> keys.histogram(100),
                "reduceByIndex at .*folds the values", () -> doubled.reduceByIndex(keys, 100, 0, Double::sum),
                "groupBy at .*places the values", () -> doubled.groupBy(keys, 100),
                "partition at .*temporary: the keys", () -> numbers.partition(x -> x > 0.5),
                "scatter at .*writes the values", () -> numbers.scatter(keys, doubled));
        operations.forEach((pattern, work) -> {
            Plan plan = PArray.explainRun(work);
            assertThat(plan.toString())
                    .containsPattern("(?s)1 algorithm.*" + pattern)
                    .contains(" at PlanTest.java:");
            assertThat(plan.toDot()).contains("algorithm over");
        });
    }

    @Test
    void aRunListsItsOwnPassesAndThoseOfItsTasks() {
        assertThat(PArray.explainRun(() -> {}).toString()).isEqualTo("0 passes, 0 intermediate arrays");
        assertThat(PArray.explainRun(() ->
                                rows.mapToDouble(row -> row.sorted().sum()).sum())
                        .toString())
                .startsWith("1 pass, 0 ");
        assertThat(PArray.explainRun(() -> Par.run(doubled::sum, keys::sum)).passes())
                .isEqualTo(2);
        assertThat(PArray.explainRun(doubled::explain).passes()).isZero();
        Plan off = PArray.explainRun(() -> PContext.current().withSimd(Simd.OFF).run(doubled::sum));
        assertThat(off.toString()).contains("sum at PlanTest.java:", "Simd.OFF");
    }

    @Test
    void aLongRunIsCountedButNotListed() {
        Plan plan = PArray.explainRun(() -> {
            for (int i = 0; i < 250; i++) {
                assertThat(doubled.slice(0, 10).sum()).isPositive();
            }
        });
        assertThat(plan.passes()).isEqualTo(250);
        assertThat(plan.toString()).contains("pass 100 ").endsWith("and 150 more");
    }

    @Test
    void aRunThrowsWhatItsWorkThrows() {
        assertThatThrownBy(() -> PArray.explainRun(() -> keys.histogram(3)))
                .isInstanceOf(IndexOutOfBoundsException.class);
    }

    private static void assertTemporaries(Plan plan, String... lines) {
        assertThat(plan.intermediates()).as("%s", plan).isEqualTo(lines.length);
        for (String line : lines) {
            assertThat(plan.toString()).contains(line);
        }
    }

    private static void assertSays(PArray array, String... texts) {
        assertThat(array.explain().toString()).contains(texts).doesNotContainPattern("(?<!PlanTest)\\.java");
    }

    private void assumeSimd() {
        assumeTrue(doubled.explain().toString().contains("SIMD, "));
    }

    private static String here() {
        return line(0);
    }

    /** The place so many lines below the test's current one. */
    private static String line(int below) {
        int line = StackWalker.getInstance()
                .walk(frames -> frames.dropWhile(
                                frame -> List.of("line", "here").contains(frame.getMethodName()))
                        .findFirst())
                .orElseThrow()
                .getLineNumber();
        return "PlanTest.java:" + (line + below) + ": ";
    }

    /** Each interval is shorter than the last, so the lifted slice, which runs first, always loses. */
    private static final class Quickening extends Clock {
        private long time;
        private long tick = 100_000_000;

        @Override
        public long now() {
            time += tick--;
            return time;
        }

        @Override
        public long hotNanos() {
            return 0;
        }
    }
}
