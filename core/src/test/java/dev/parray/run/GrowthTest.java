package dev.parray.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parray.ChildJvm;
import dev.parray.PArray;
import dev.parray.PIntArray;
import dev.parray.PLongArray;
import dev.parray.PNested;
import dev.parray.Simd;
import dev.parray.properties.Configuration;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntToLongFunction;
import java.util.function.ObjIntConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing is stored or computed that the result does not need. Calls and bytes are counted at one size and ten times it. */
class GrowthTest {
    private static final long HUGE = 5_000_000_000L;

    private static PLongArray heldStatically;

    private final LongAdder calls = new LongAdder();

    record Series(PLongArray values) {}

    private PLongArray counted(long length) {
        return PArray.range(0, length).map(x -> Observed.counted(calls, x));
    }

    private long callsOf(Runnable operation) {
        calls.reset();
        operation.run();
        return calls.sum();
    }

    /** Ways for a function to read an array that it does not simply capture. */
    static Stream<Named<ObjIntConsumer<PLongArray>>> readers() {
        return Stream.of(
                reader("a record", (array, n) -> {
                    Series series = new Series(array);
                    PArray.indices(n).mapToLong(i -> series.values().get(i)).sum();
                }),
                reader("a map", (array, n) -> {
                    Map<String, PLongArray> byName = Map.of("a", array);
                    PArray.indices(n)
                            .mapToLong(i -> byName.get("a").slice(i / 2, i).sum())
                            .sum();
                }),
                reader("a static field", (array, n) -> {
                    heldStatically = array;
                    PArray.indices(n / 100).mapToLong(_ -> heldStatically.sum()).sum();
                    heldStatically = null;
                }),
                reader("an inner lambda", (array, n) -> {
                    Series series = new Series(array);
                    PArray.indices(n / 100)
                            .mapToLong(_ -> {
                                PLongArray local = series.values();
                                return PArray.indices(n)
                                        .mapToLong(i -> local.get(i))
                                        .sum();
                            })
                            .sum();
                }),
                reader("max", (array, n) -> PArray.indices(n).boxed().max(Comparator.comparingLong(i -> array.get(i)))),
                reader(
                        "sorted",
                        (array, n) ->
                                PArray.indices(n).boxed().sorted((i, j) -> Long.compare(array.get(j), array.get(i)))),
                reader(
                        "topIndices",
                        (array, n) ->
                                PArray.indices(n).boxed().topIndices(3, Comparator.comparingLong(i -> array.get(i)))),
                reader(
                        "reduceByIndex",
                        (array, n) -> PArray.indices(n)
                                .reduceByIndex(
                                        PArray.indices(n).map(i -> i % 4),
                                        4,
                                        0,
                                        (i, j) -> array.get(i) >= array.get(j) ? i : j)));
    }

    private static Named<ObjIntConsumer<PLongArray>> reader(String name, ObjIntConsumer<PLongArray> reader) {
        return Named.of(name, reader);
    }

    @ParameterizedTest
    @MethodSource("readers")
    void aLazyArrayIsComputedOnceHoweverAFunctionReachesIt(ObjIntConsumer<PLongArray> reader) {
        for (Configuration configuration : List.of(Configuration.SCALAR_ON_1, Configuration.SIMD_ON_7)) {
            for (int n : new int[] {1_000, 10_000}) {
                for (PLongArray array : List.of(
                        counted(n), counted(n).scan(0, Long::sum), counted(n).filter(x -> x >= 0))) {
                    assertThat(configuration.call(() -> callsOf(() -> reader.accept(array, n))))
                            .isBetween(n - 1L, (long) n);
                }
            }
        }
    }

    @Test
    void aLongScanBehindAFieldCostsAFewTimesItsLength() {
        int n = 200_000;
        Series series = new Series(counted(n).scan(0, Math::max));
        assertThat(callsOf(() -> assertThat(PArray.indices(n)
                                .mapToLong(i -> series.values().get(i))
                                .sum())
                        .isEqualTo(n * (n - 1L) / 2)))
                .isLessThan(4L * n);
    }

    @Test
    void anArrayThatAFunctionMakesIsReadAnewEachTime() {
        assertThat(PArray.indices(100)
                        .mapToLong(i -> {
                            long[] scratch = {i};
                            PLongArray view = PArray.of(scratch).map(x -> Observed.counted(calls, x));
                            long before = view.sum();
                            scratch[0] += 1;
                            return view.sum() - before;
                        })
                        .sum())
                .isEqualTo(100);
    }

    @Test
    void anEndlessArrayBehindAFieldIsReadOnlyAsFarAsNeeded() {
        Series odd = new Series(counted(2_000_000_000).filter(x -> x % 2 == 1));
        assertThat(callsOf(() -> assertThat(PArray.indices(10)
                                .mapToLong(i -> odd.values().get(i))
                                .sum())
                        .isEqualTo(100)))
                .isLessThan(10_000);
    }

    @ParameterizedTest
    @ValueSource(longs = {500_000_000, HUGE})
    void aFewElementsOfAHugeArrayCostAFewCalls(long length) {
        PLongArray huge = counted(length);
        assertThat(callsOf(() -> assertThat(huge.chunked(1000).get(1).sum()).isEqualTo(1_499_500)))
                .isEqualTo(1000);
        assertThat(callsOf(() -> huge.chunked(1000)
                        .slice(0, 3)
                        .mapToLong(row -> row.sum() + row.sum())
                        .sum()))
                .isEqualTo(3000);
        assertThat(callsOf(() -> assertThat(
                                PArray.indices(3).mapToLong(i -> huge.get(i)).sum())
                        .isEqualTo(3)))
                .isEqualTo(3);
        assertThat(callsOf(
                        () -> PArray.indices(3).mapToLong(i -> i + huge.count()).sum()))
                .isZero();
        assertThat(callsOf(() ->
                        assertThat(huge.gather(PArray.of(7, 2, 7)).toArray()).containsExactly(7, 2, 7)))
                .isEqualTo(2);
        assertThat(callsOf(() -> assertThat(PArray.of(9L)
                                .append(huge)
                                .gather(PArray.of(3, 0))
                                .toArray())
                        .containsExactly(2, 9)))
                .isEqualTo(1);
        assertThat(callsOf(() -> assertThat(huge.scan(0, Long::sum).get(5)).isEqualTo(15)))
                .isEqualTo(6);
        assertThat(callsOf(() -> assertThat(huge.slice(900, 903)
                                .zipWith(huge.slice(901, 904), Long::sum)
                                .toArray())
                        .containsExactly(1801, 1803, 1805)))
                .isEqualTo(4);
        assertThatThrownBy(() -> huge.gather(PArray.of(1, -1)).sum()).hasMessageContaining("Index -1 out of bounds");
    }

    static Stream<Named<ToLongFunction<PLongArray>>> reductions() {
        return Stream.of(
                reduction("reduce", xs -> xs.reduce(0, Long::sum)),
                reduction("reduce in order", xs -> xs.reduce(0, (h, x) -> 31 * h + x)),
                reduction("argMax", xs -> xs.argMax().orElseThrow()),
                reduction("a costly average", xs ->
                        (long) xs.mapToDouble(x -> Math.log(x + 1)).average().orElseThrow()),
                reduction(
                        "collect",
                        xs -> xs.collect(() -> new long[1], (sum, x) -> sum[0] += x, (sum, more) -> sum[0] += more[0])[
                                0]));
    }

    private static Named<ToLongFunction<PLongArray>> reduction(String name, ToLongFunction<PLongArray> reduction) {
        return Named.of(name, reduction);
    }

    @ParameterizedTest
    @MethodSource("reductions")
    void aReductionOfAFlatMapHasTheValueOfTheStoredArray(ToLongFunction<PLongArray> reduction) {
        PLongArray flat = PArray.range(0, 3_000).flatMap(x -> PArray.range(0, x * 37 % 500));
        long expected = reduction.applyAsLong(flat.materialize());
        for (Configuration configuration : Configuration.values()) {
            assertThat(configuration.call(() -> reduction.applyAsLong(flat))).isEqualTo(expected);
        }
    }

    @Test
    void aReductionOfAFlatMapFitsASmallHeap(@TempDir Path directory) throws Exception {
        assertThat(ChildJvm.run(directory, "java", "-Xmx48m", ChildJvm.CLASS_PATH, SmallHeap.class.getName()))
                .contains("done");
    }

    /** Each of these arrays has 160 MB or more. */
    static final class SmallHeap {
        public static void main(String[] arguments) {
            PLongArray flat = PArray.range(0, 4_000).flatMap(x -> PArray.range(x, x + 5_000));
            reductions()
                    .forEach(reduction ->
                            assertThat(reduction.getPayload().applyAsLong(flat)).isNotZero());
            assertThat(PArray.range(0, 20_000_000).scan(0, Math::max).get(19_999_999))
                    .isEqualTo(19_999_999);
            System.out.println("done");
        }
    }

    @Test
    void theCountOfAFlatMapNeverWraps() {
        PLongArray flat = PArray.range(0, 5).flatMap(_ -> PArray.range(0, 1L << 62));
        for (Configuration configuration : Configuration.values()) {
            assertThatThrownBy(() -> configuration.call(flat::count)).isInstanceOf(ArithmeticException.class);
        }
    }

    @Test
    void distinctNeedsNoRoomForItsInput() {
        assertThat(PArray.replicate(2_200_000_000L, 7).distinct().toArray()).containsExactly(7);
    }

    @Test
    void rowsOfManyAppendedPiecesTakeLinearMemory() {
        IntToLongFunction bytes = pieces -> {
            PIntArray all = PArray.of(new int[0]);
            for (int i = 0; i < pieces; i++) {
                all = all.append(PArray.of(new int[8]));
            }
            PNested<PIntArray> rows = all.chunked(8);
            return Observed.bytesAllocated(
                    () -> rows.mapToLong(row -> row.sum()).sum());
        };
        assertThat(bytes.applyAsLong(3_000)).isLessThan(15 * bytes.applyAsLong(300));
    }

    /** The table's other rows are never read, so the destination is not searched for among them. */
    @Test
    void writingOneRowDoesNotSearchAWholeTable() {
        double[][] table = new double[5_000][];
        table[0] = new double[2_000];
        double[] out = new double[2_000];
        long bytes = Observed.bytesAllocated(
                Simd.EAGER,
                () -> PArray.indices(out.length)
                        .mapToDouble(j -> table[0][j] + 1)
                        .into(out));
        assertThat(out).containsOnly(1);
        assertThat(bytes).as("a temporary, in place of the search").isGreaterThan(8L * out.length);
    }

    @Test
    void aRecurrenceOverASegmentTakesLinearWork() {
        PLongArray now = PArray.ofLongs(Arena.ofAuto().allocate(800, 8));
        PLongArray before = now;
        for (int step = 0; step < 45; step++) {
            PLongArray last = now;
            PLongArray earlier = before;
            before = now;
            now = counted(100).map(j -> last.get((j + 1) % 100) - earlier.get(j) + 1);
        }
        assertThat(callsOf(now::sum)).isEqualTo(4_500);
    }
}
