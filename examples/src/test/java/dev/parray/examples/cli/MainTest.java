package dev.parray.examples.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.examples.arrays.Mandelbrot;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '=', textBlock = """
            smvm samples/springs.mtx            = 4 x 4, 10 entries       = loop nest
            smvm --rows 50                      = 50 x 50, 500 entries    = loop nest
            cg samples/springs.mtx              = 2-norm of x: 8.0928237    = loop nest
            cg --side 5                         = 25 x 25, 105 entries    = SIMD
            pagerank samples/links.tsv          = 1030 0.27207998        = loop nest
            pagerank --vertices 1               = 0 1.0000000             = loop nest
            bfs samples/links.tsv --from 99     = sizes: 1, 1, 2, 2, 1    = loop nest
            bfs --vertices 40                   = 40 vertices, 400 edges  = loop nest
            quickhull --points 3                = 3 corners               = SIMD
            kmeans --points 99 --clusters 3     = 3 centres               = SIMD
            tpch --rows 999                     = revenue                 = SIMD
            wordcount samples/springs.mtx       = 10 lines, 41 words      = SIMD
            wordcount --bytes 999               = 999 bytes               = SIMD
            events --events 99                  = 99 events               = loop nest
            primes --below 1000                 = 168 primes              = SIMD
            option --paths 999 --fast-math      = standard error          = SIMD
            heat --cells 90 --steps 1           = cell 30: 75.000000      = SIMD
            dataflow --limit 15                 = up to 15: 8             = digraph
            """)
    void aProgramPrintsItsResultAndOnRequestItsPlan(String command, String result, String plan) {
        assertThat(Outcome.outputOf(command.split(" "))).contains(result).doesNotContain("Plan of");
        assertThat(Outcome.outputOf((command + " --explain").split(" "))).containsSubsequence(result, "Plan of", plan);
    }

    @Test
    void theTaskProgramsRun() {
        assertThat(Outcome.outputOf("--explain", "fibonacci", "--index", "20")).contains("= 6765");
        assertThat(Outcome.outputOf("quicksort", "--count", "999"))
                .contains("median")
                .isEqualTo(Outcome.outputOf("mergesort", "--count", "999"));
    }

    @Test
    void theFractalIsAPng() throws IOException {
        Path file = directory.resolve("set.png");

        Outcome.outputOf("mandelbrot", "-o", file.toString(), "--width", "32", "--height", "20");

        BufferedImage image = ImageIO.read(file.toFile());
        assertThat(image.getHeight()).isEqualTo(20);
        assertThat(image.getRGB(22, 10) & 0xFFFFFF).as("the origin").isZero();
        assertThat(image.getRGB(0, 0) & 0xFFFFFF)
                .isEqualTo(Mandelbrot.colour(1, 256))
                .isPositive();
    }

    @Test
    void everyCommandHasHelpAndIsInTheManual() throws IOException {
        String manual = Files.readString(Path.of("../docs/examples.md"));
        for (String command : Main.commandLine().getSubcommands().keySet()) {
            assertThat(Outcome.outputOf(command, "--help")).contains("Usage: parray-examples " + command, "--explain");
            assertThat(manual).contains("| `" + command);
        }
        assertThat(Outcome.outputOf("--help")).contains("smvm", "x[j] = 1 + j % 7");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '=', textBlock = """
            smvm samples/links.tsv                        = links.tsv, line 1: expected a line such as
            pagerank absent.txt                           = absent.txt: no such file
            bfs samples/links.tsv --from 11               = no vertex has the id 11
            wordcount samples                             = samples: not a regular file
            cg --side 9 --steps 2                         = no convergence in 2 steps
            cg --side 2000000000                          = than a Java array holds
            kmeans --points 2 --clusters 3                = 2 points cannot make 3 clusters
            heat --cells 2000000000                       = does not fit the heap
            mandelbrot --width 99999 --height 99999       = 99999 x 99999 is more than
            mandelbrot --width 9 -o absent/set.png        = no such file or directory
            fibonacci --index 93                          = --index is 93
            """)
    void unfitInputGetsOneLine(String command, String cause) {
        Outcome outcome = Outcome.of(command.split(" "));

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.errors()).singleElement().asString().contains(cause);
    }

    @ParameterizedTest
    @CsvSource({"bfs, 1 2|2 34|", "smvm, %%MatrixMarket matrix array real general|1 1|2.75|"})
    void aFileCutInsideItsLastNumberGetsAWarning(String command, String lines) throws IOException {
        String text = lines.replace('|', '\n');
        Path whole = Files.writeString(directory.resolve("whole"), text);
        Path cut = Files.writeString(directory.resolve("cut"), text.substring(0, text.length() - 2));

        assertThat(Outcome.of(command, whole.toString()).errors()).isEmpty();
        assertThat(Outcome.of(command, cut.toString()).errors())
                .containsExactly(command + ": warning: " + cut
                        + " does not end with a line break, so it may have been cut short");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-5", "1e6", "99999999999"})
    void aSizeMustBeAPositiveInt(String size) {
        Outcome outcome = Outcome.of("heat", "--cells=" + size);

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.errors().getFirst()).contains("--cells", "'" + size + "' is not a whole number from 1");
    }

    @Test
    void aLongRunReportsHowFarItIs() {
        Progress progress = new Progress();
        CompletableFuture<String> report = new CompletableFuture<>();
        progress.counting("step").accept(7);

        progress.reportDuring(report::join, Duration.ofMillis(1), report::complete);

        assertThat(report.join()).startsWith("at step 7 after ");
    }
}
