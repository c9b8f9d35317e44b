package dev.parray.benchmarks.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.parray.benchmarks.harness.Suite.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    @Test
    void meansAreGeometricAndTheBestRivalIsChosenRowByRow() {
        String table = table(Layout.LIST, row("a", 1000, 2000, 16_000), row("b", 1000, 8000, 1000));
        assertThat(table)
                .contains("| n | Plain loop | Stream | Best rival |")
                .contains("| 100,000 | **4.00×** (2.00×) | **4.00×** (1.00×) | **1.41×** (1.00×) |")
                .contains("| a | 100,000 | 1.00 µs ±0% | 2.00 µs ±0% **2.00×** | 16.0 µs ±0% **16.0×** |");
    }

    @Test
    void theChartPlacesEachRivalByTheLogarithmOfItsRatio() {
        assertThat(Chart.of(List.of(row("a < b", 1000, 1000, 4000))))
                .contains(
                        ">a &lt; b<", "<path d='M292 76V100' stroke='black'/>", "<circle cx='292'", "<circle cx='344'");
    }

    @Test
    void aTablePerSizeIsFollowedByTheCostOfAnElement() {
        Row row = row("a", 1000, 2000, 16_000);
        assertThat(table(Layout.TABLE_PER_SIZE, row, resized(row, 200_000, Map.of(Measure.EXTRA_BYTES, 500.0))))
                .contains("at n = 100,000:", "at n = 200,000:", "| a | 1.00 µs ±0% | **2.00×** ±0% | **16.0×** ±0% |")
                .contains("| Case | Time, n = 200,000 | Memory, n = 200,000 |", "| a | 5.00 ps | 0.0025 B |");
    }

    @Test
    void sizesStandSideBySideAndTheSlowestWarmUpIsNamed() {
        Row row = row("a", 1000, 2000, 16_000);
        Row late = resized(row("a", 4000, 2000, 1000), 10, Map.of(Measure.FULL_SPEED_AFTER_NANOS, 2.5e9));
        assertThat(table(Layout.SIZES_ACROSS, row, late))
                .contains(
                        "| a | 1.00 µs ±0% | **2.00×** ±0% | **16.0×** ±0% | 4.00 µs ±0% | **0.50×** ±0% | **0.25×** ±0% | 2.50 s |")
                .contains("is \"a\" at n = 10, after 2.50 s.");
    }

    @Test
    void aComparedPeerIsSetBesideItsOwnPeer() {
        List<Row> rows = List.of(row("a", 1000, 2000, 16_000), row("b", 1000, 2000, 4000));
        assertThat(new Summary(rows, List.of(new Suite.Comparison(Peer.LOOP, Peer.STREAM))).markdown())
                .contains("| n | Stream | Best rival |", "| Plain loop | Stream | **4.00×** (2.00×) |");
    }

    @Test
    void fullSpeedIgnoresOneLuckySliceBeforeItAndOneStallAfter() {
        double[] nanos = {900, 100, 500, 130, 115, 100, 400, 100, 100, 100, 101, 99};
        WarmUp warmUp = new WarmUp(IntStream.range(0, nanos.length)
                .mapToObj(i -> new WarmUp.Slice(50L * (i + 1), nanos[i]))
                .toList());
        assertThat(warmUp.finalNanosPerCall()).isEqualTo(100);
        assertThat(warmUp.fullSpeedAfter()).isEqualTo(250);
    }

    @Test
    void extraMemoryCountsOtherThreadsButNotTheResult() {
        int megabyte = 1 << 20;
        long[] destination = new long[megabyte];
        Supplier<?> scratch = () ->
                CompletableFuture.supplyAsync(() -> new byte[16 * megabyte]).join();
        Offset<Long> slack = within(2L * megabyte);
        assertThat(ExtraMemory.bytesOfOneCall(() -> new long[megabyte])).isCloseTo(0, slack);
        assertThat(ExtraMemory.bytesOfOneCall(
                        () -> List.of(scratch.get(), destination).getLast()))
                .isCloseTo(16L * megabyte, slack);
    }

    @Test
    void aTimingIsTheMedianAndHalfTheRange() {
        assertThat(Timing.of(List.of(3e6, 1e6, 2e6))).hasToString("2.00 ms ±50%");
    }

    @Test
    void onlyTheTextBetweenMarkersIsRewritten(@TempDir Path directory) throws IOException {
        Path file = directory.resolve("page.md");
        Files.writeString(file, "before\n<!-- begin a -->\nold\n<!-- end a -->\nafter\n");
        new Document(file).write("a", "new\n");
        new Document(file).write("b", "more\n");
        assertThat(file).hasContent("""
                before
                <!-- begin a -->
                new
                <!-- end a -->
                after

                ## b

                <!-- begin b -->
                more
                <!-- end b -->
                """);
    }

    @Test
    void wrongAnswersAreToldFromRounding() {
        assertThat(Answers.difference(new int[] {1, 2}, List.of(1L, 2L), 0)).isEmpty();
        assertThat(Answers.difference(1e6, 1e6 + 1e-6, 1e-9)).isEmpty();
        assertThat(Answers.difference(new double[] {1, 2}, new double[] {1, 2.1}, 1e-9))
                .contains("[1] 2.0 against 2.1");
        assertThat(Answers.difference(Long.MAX_VALUE, Long.MAX_VALUE - 1, 1e-9)).isPresent();
        assertThat(Answers.difference(1.0, Double.NaN, 1e-9)).isPresent();
        assertThat(Answers.difference(new int[] {3, 4}, new Answers.Checksum(11), 0))
                .isEmpty();
        assertThat(Answers.difference(new int[] {4, 3}, new Answers.Checksum(11), 0))
                .isPresent();
        assertThat(Answers.difference(new int[1], new int[2], 0)).isPresent();
    }

    private static Row row(String name, double parray, double loop, double stream) {
        SequencedMap<Peer, Timing> timings = new LinkedHashMap<>();
        timings.put(Peer.PARRAY, new Timing(parray, 0));
        timings.put(Peer.LOOP, new Timing(loop, 0));
        timings.put(Peer.STREAM, new Timing(stream, 0));
        return new Row(Case.of(name, size -> new Trial()), Case.LARGE, timings, Map.of());
    }

    private static Row resized(Row row, int size, Map<Measure, Double> measures) {
        return new Row(row.job(), size, row.timings(), measures);
    }

    private static String table(Layout layout, Row... rows) {
        return new Table(List.of(rows)).markdown(layout, List.of());
    }
}
