package dev.parray.benchmarks.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    @Test
    void meansAreGeometricAndTheBestRivalIsChosenRowByRow() {
        String table = new Table(List.of(row("a", 1000, 2000, 16_000), row("b", 1000, 8000, 1000))).markdown();
        assertThat(table)
                .contains("| n | Plain loop | Stream | Best rival |")
                .contains("| 100,000 | **4.00×** (2.00×) | **4.00×** (1.00×) | **1.41×** (1.00×) |")
                .contains("| a | 100,000 | 1.00 µs ±0% | 2.00 µs ±0% **2.00×** | 16.0 µs ±0% **16.0×** |");
    }

    @Test
    void theChartPlacesEachRivalByTheLogarithmOfItsRatio() {
        assertThat(Chart.of(List.of(row("a < b", 1000, 1000, 4000))))
                .contains(
                        ">a &lt; b<", "<path d='M430 52V82' stroke='black'/>", "<circle cx='430'", "<circle cx='550'");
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
        return new Row(Case.of(name, size -> new Trial()), Case.LARGE, timings);
    }
}
