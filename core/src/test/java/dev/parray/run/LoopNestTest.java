package dev.parray.run;

import static dev.parray.run.Observed.bytesAllocated;
import static dev.parray.run.Observed.counted;
import static dev.parray.run.Observed.eagerly;
import static dev.parray.run.Observed.repeatUntil;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.Named.named;

import dev.parray.Deferred;
import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.PDoubleArray;
import dev.parray.PIntArray;
import dev.parray.PLongArray;
import dev.parray.PNested;
import dev.parray.Plan;
import dev.parray.Simd;
import dev.parray.fusion.jit.simd.Machine;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.IntSummaryStatistics;
import java.util.Random;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Row lambdas that must become one loop nest, with the bits that the per-row pipelines give. */
class LoopNestTest {
    private static final int[] EDGE_LENGTHS = {0, 1, 15, 16, 17, 63, 64, 65, 200, 4096, 4097, 9000, 0};

    static Stream<Named<PDoubleArray>> nests() {
        int[] off = offsets(EDGE_LENGTHS);
        int count = EDGE_LENGTHS.length;
        int size = off[count];
        Random random = new Random(1);
        double[] val = random.doubles(size).toArray();
        double[] x = random.doubles(50).toArray();
        int[] col = random.ints(size, 0, x.length).toArray();
        double cut = val[0];
        PDoubleArray xs = PArray.of(x);
        PDoubleArray ys = PArray.of(val).slice(0, 100);
        PNested<PDoubleArray> rows = PArray.of(val).segmentByOffsets(off);
        PNested<PIntArray> cols = PArray.of(col).segmentByOffsets(off);
        PNested<PDoubleArray> jagged = PArray.ofRows(new double[][] {x, {}, val, {1}});
        // Their pairs fill less than a block, exactly one, and more.
        int[] fewOff = offsets(new int[] {0, 1, 3, 17, 64, 65, 2, 100, 0, 5});
        PNested<PDoubleArray> few = PArray.of(val).slice(0, 257).segmentByOffsets(fewOff);
        PNested<PDoubleArray> odd =
                PArray.ofRows(new double[][] {x, {}, {1, Double.NaN}, {1 / 0.0, -1 / 0.0}, {-0.0}, {1 / 0.0, 2}, val});
        PDoubleArray two = xs.slice(0, 2);
        return Stream.of(
                named("pairs", few.flatMap(row -> row.flatMap(a -> row.map(b -> a - b)))),
                named(
                        "selected pairs",
                        few.map(row -> row.filter(v -> v > 0.2).flatMap(a -> row.filter(b -> b < a)))
                                .flatten()
                                .map(v -> v + cut)
                                .filter(v -> v > 0.9)),
                named("triples", few.flatMap(row -> two.flatMap(a -> row.flatMap(b -> row.map(c -> a * b - c))))),
                named("pairs counted", few.mapToDouble(row ->
                        (double) row.flatMap(a -> row).count())),
                named("int pairs summed", cols.mapToDouble(row ->
                        (double) row.flatMap(a -> PArray.indices(a)).sum())),
                named(
                        "filtered sum",
                        rows.mapToDouble(
                                row -> row.filter(v -> v > cut).map(v -> v * v).sum())),
                named("max", rows.mapToDouble(row -> row.max().orElse(0))),
                named("count", rows.mapToDouble(row ->
                        (double) row.filter(v -> v > cut).count())),
                named("argMax", rows.mapToDouble(row -> (double) row.argMax().orElse(-1))),
                named("average", rows.mapToDouble(row -> row.average().orElse(0))),
                named("reduce", rows.mapToDouble(row -> row.reduce(1, (a, b) -> a / 2 + b))),
                named("anyMatch", rows.mapToDouble(row -> row.anyMatch(v -> v > 0.99) ? 1 : 0)),
                named(
                        "sum by reduce",
                        rows.mapToDouble(row -> row.filter(v -> v > cut).reduce(1, Double::sum))),
                named(
                        "reversed min",
                        cols.mapToDouble(row -> row.reverse().min().orElse(-1))),
                named("max of a 2-D array", jagged.mapToDouble(row -> row.max().orElse(0))),
                named("int sum", cols.mapToDouble(row -> (double) row.sum())),
                named("rows of a 2-D array", jagged.mapToDouble(PDoubleArray::sum)),
                named("filter", rows.map(row -> row.filter(v -> v > cut)).flatten()),
                named("scan", rows.map(row -> row.scan(0, Double::sum)).flatten()),
                named(
                        "prescan",
                        rows.map(row -> row.filter(v -> v > cut).prescan(2, Double::sum))
                                .flatten()),
                named(
                        "centred",
                        rows.map(row -> {
                                    double mean = row.sum() / row.count();
                                    return row.map(v -> v - mean);
                                })
                                .flatten()),
                named(
                        "indexed product",
                        PArray.indices(count)
                                .mapToDouble(r -> PArray.indices(off[r], off[r + 1])
                                        .mapToDouble(j -> val[j] * x[col[j]])
                                        .sum())),
                named(
                        "gathered product",
                        PArray.indices(count)
                                .mapToDouble(r -> xs.gather(cols.get(r))
                                        .zipWith(rows.get(r), (a, b) -> a * b)
                                        .sum())),
                named(
                        "segmented product",
                        PArray.indices(size)
                                .mapToDouble(j -> val[j] * x[col[j]])
                                .segmentByOffsets(off)
                                .mapToDouble(PDoubleArray::sum)),
                named(
                        "largest pair",
                        few.mapToDouble(row ->
                                row.flatMap(a -> row.filter(b -> b < a)).max().orElse(-1))),
                named(
                        "least of triples",
                        cols.mapToDouble(row -> row.slice(0, Math.min(9, row.count()))
                                .flatMap(a -> PArray.indices(a % 3).flatMap(b -> PArray.of(a - b)))
                                .min()
                                .orElse(99))),
                named(
                        "mean of pairs",
                        few.mapToDouble(row -> row.filter(v -> v > 0.2)
                                .flatMap(a -> row.map(b -> a * b))
                                .average()
                                .orElse(-1))),
                named(
                        "first close pair",
                        few.mapToDouble(row -> row.filter(v -> v > 0.2)
                                .flatMap(a -> row.map(b -> a - b))
                                .filter(d -> d > 0.9)
                                .findFirst()
                                .orElse(-1))),
                named(
                        "first of triples",
                        few.mapToDouble(row -> two.flatMap(a -> row.flatMap(b -> row.filter(c -> c > a + b)))
                                .findFirst()
                                .orElse(-1))),
                named("listed elements", xs.flatMap(a -> PArray.of(a, -a, a * cut))),
                named("an array filled late", xs.map(a -> {
                    double[] pair = new double[2];
                    PDoubleArray view = PArray.of(pair);
                    pair[a > 0.5 ? 1 : 0] = a;
                    return view.get(1)
                            + view.reverse().scan(1, (p, q) -> 2 * p + q).sum()
                            + PArray.of(new int[0]).sum();
                })),
                named("listed ints", cols.mapToDouble(row -> (double) row.flatMap(a -> PArray.of(a, a + 1, 7))
                        .filter(b -> b % 2 == 1)
                        .sum())),
                named("an element or none", xs.flatMap(a -> a > 0.5 ? PArray.of(a) : PArray.of(new double[0]))),
                named("rows cut short", rows.flatMap(row -> row.count() > 70 ? row.slice(0, 70) : row)),
                named("a choice of three", rows.mapToDouble(row -> {
                    long length = row.count();
                    PDoubleArray chosen =
                            length % 3 == 0 ? row.reverse() : length % 3 == 1 ? row.map(v -> v * cut) : row;
                    return chosen.sum();
                })),
                named("an end mark", rows.flatMap(row -> row.append(PArray.of(-1.0)))),
                named(
                        "appends summed",
                        rows.mapToDouble(
                                row -> xs.append(row.map(v -> -v)).append(row).sum())),
                named(
                        "a quotient that only its own part computes",
                        cols.mapToDouble(row -> (double) PArray.indices(1, 4)
                                .map(i -> 12 / i)
                                .append(row)
                                .append(PArray.indices(-2, 0).map(i -> 6 / i))
                                .sum())),
                named("int statistics", cols.mapToDouble(row -> {
                    IntSummaryStatistics all = row.filter(a -> a > 3).summaryStatistics();
                    return all.getAverage() + all.getMax() - all.getMin();
                })),
                named("double statistics", odd.mapToDouble(row -> {
                    DoubleSummaryStatistics all = row.summaryStatistics();
                    return Math.min(all.getMin(), 9) * 3
                            + Math.max(all.getMax(), -9)
                            + all.getSum() * (double) all.getCount();
                })),
                named("flatMap", xs.flatMap(a -> ys.map(b -> a * b)).filter(v -> v > cut)),
                named(
                        "three deep",
                        rows.chunked(3)
                                .mapToDouble(group ->
                                        group.mapToDouble(PDoubleArray::sum).sum())));
    }

    @ParameterizedTest
    @MethodSource("nests")
    void isOneLoopNestWithTheSameBits(PDoubleArray nest) {
        PContext perRow = PContext.sequential().withSimd(Simd.OFF);
        assertThat(eagerly(nest::toArray)).containsExactly(perRow.call(nest::toArray));
        assertThat(eagerly(nest::sum)).isEqualTo(perRow.call(nest::sum));
        Plan plan = eagerly(nest::explain);
        assertThat(plan.toString()).contains("loop nest with no object per row, in use", "inner loop");
        assertThat(plan.passes()).isEqualTo(1);
    }

    @Test
    void costlyElementsAreNotComputedAgainForEachStatistic() {
        PDoubleArray spreads = PArray.randomDoubles(100, 1)
                .chunked(10)
                .mapToDouble(row -> row.map(Math::exp).summaryStatistics().getMax());
        assertThat(spreads.explain().toString()).contains("summaryStatistics of costly elements");
    }

    @Test
    void thePlanOfMappedRowsShowsTheirNest() {
        PNested<PLongArray> kept = PArray.range(0, 100).chunked(7).map(row -> row.filter(x -> x > 3));
        assertThat(kept.explain().toString()).contains("1 pass", "loop nest", "filter -> pack");
    }

    @Test
    void storingAFlattenKeepsTheBitsOfItsSum() {
        PDoubleArray flat = PArray.randomDoubles(500, 1)
                .filter(x -> x > 0.3)
                .flatMap(x -> PArray.replicate(3, x))
                .flatMap(x -> PArray.replicate(5, x / 7));
        Deferred<Double> beside = flat.deferred().sum();
        PArray.evaluate(beside, flat.reverse().deferred().max());
        assertThat(beside.get()).isEqualTo(flat.sum());
    }

    @Test
    void shortRowsAllocateNothing() {
        int rows = 100_000;
        PLongArray sums = PArray.range(0, 3L * rows)
                .chunked(3)
                .mapToLong(row -> row.map(x -> x + 1).sum());
        // Vectors are objects until C2 has compiled the nest.
        repeatUntil(() -> bytesAllocated(Simd.EAGER, sums::max) < rows / 2);
        assertThat(sums.max()).hasValue(9L * rows - 3);
    }

    @Test
    void aRowThatThrowsThrowsItsOwnException() {
        PLongArray quotients = PArray.range(-300, 300)
                .chunked(100)
                .mapToLong(row -> row.map(x -> 7 / x).sum());
        assertThatThrownBy(() -> eagerly(quotients::sum)).isInstanceOf(ArithmeticException.class);
    }

    @Test
    void theNeighboursOfARowAreNotPartOfIt() {
        int[] divisors = new int[1_000];
        Arrays.setAll(divisors, i -> i % 10 < 3 ? 1 : 0);
        PLongArray sums = PArray.indices(100)
                .mapToLong(r -> PArray.of(divisors)
                        .slice(10L * r, 10L * r + r % 4)
                        .map(d -> 6 / d)
                        .sum());
        assertThat(eagerly(sums::sum)).isEqualTo(25 * (6 + 12 + 18));
    }

    @Test
    void theCountOfAFlatMapNeverWraps() {
        PLongArray counts = PArray.indices(20_000)
                .mapToLong(i -> PArray.range(0, 2)
                        .flatMap(_ -> PArray.range(0, i == 19_999 ? Long.MAX_VALUE : 3))
                        .count());
        assertThatThrownBy(() -> eagerly(counts::toArray)).isInstanceOf(ArithmeticException.class);
    }

    @Test
    void anAppendOfBoxesKeepsThem() {
        PLongArray counts = PArray.indices(100)
                .mapToLong(i -> PArray.replicate(i & 3, 1)
                        .boxed()
                        .append(PArray.replicate(2, 1).boxed())
                        .filter(box -> box != null)
                        .count());
        assertThat(eagerly(counts::sum)).isEqualTo(350);
        assertThat(counts.explain().toString()).contains("joins arrays of objects");
    }

    @Test
    void aReversedAppendFailsAlikeInEveryTier() {
        PNested<PIntArray> rows = PArray.indices(-20_000, 2).chunked(2);
        PIntArray firsts = rows.mapToInt(
                row -> row.map(x -> 10 / x).append(PArray.of(1)).reverse().get(0));
        assertThat(firsts.toArray()).containsOnly(1);
        assertThat(eagerly(firsts::toArray)).containsOnly(1);
        PIntArray lasts = rows.mapToInt(
                row -> row.map(x -> 10 / x).append(PArray.of(1)).reverse().get(2));
        assertThatThrownBy(lasts::toArray).isInstanceOf(ArithmeticException.class);
        assertThatThrownBy(() -> eagerly(lasts::toArray)).isInstanceOf(ArithmeticException.class);
    }

    @Test
    void aRowMayOverflowWhereTheFlattenedSumDoesNot() {
        PLongArray flat = PArray.of(Long.MAX_VALUE, -Long.MAX_VALUE, 5L).flatMap(x -> PArray.replicate(100, x));
        assertThat(flat.sum()).isEqualTo(500);
        assertThat(eagerly(flat::sum)).isEqualTo(500);
    }

    @Test
    void aLazyRowThatIsReadTwiceCallsItsFunctionOnce() {
        LongAdder calls = new LongAdder();
        PNested<PLongArray> rows = PArray.range(0, 1_000).chunked(10).map(row -> row.map(x -> counted(calls, x)));
        assertThat(rows.mapToLong(row -> row.sum() - row.max().orElseThrow()).sum())
                .isEqualTo(449_100);
        assertThat(calls.sumThenReset()).isEqualTo(1_000);
        assertThat(rows.flatten().summaryStatistics().getSum()).isEqualTo(499_500);
        assertThat(calls.sum()).isEqualTo(1_000);
    }

    private static int[] offsets(int[] lengths) {
        int[] offsets = new int[lengths.length + 1];
        for (int i = 0; i < lengths.length; i++) {
            offsets[i + 1] = offsets[i] + lengths[i];
        }
        return offsets;
    }

    @Test
    void anAverageLeavesRoomForASecondVectorLoop() {
        assumeTrue(Machine.vectorBits() == 512);
        PDoubleArray deviations = PArray.of(
                        IntStream.range(0, 960).asDoubleStream().toArray())
                .chunked(96)
                .mapToDouble(row -> {
                    double mean = row.average().orElse(0);
                    return row.map(x -> Math.abs(x - mean)).max().orElse(0);
                });
        assertThat(eagerly(deviations::toArray)).containsOnly(47.5);
        assertThat(deviations.filter(x -> x > 3).deferred().count().explain().toString())
                .contains("sum and count: SIMD", "max: SIMD");
    }
}
