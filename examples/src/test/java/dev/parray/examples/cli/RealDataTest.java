package dev.parray.examples.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files from the SuiteSparse Matrix Collection and from SNAP, against SciPy's results. They are not shipped. */
class RealDataTest {
    @ParameterizedTest
    @CsvSource({
        "rajat01, 43250, 9138.55119808",
        "hangGlider_2, 14754, 54824.7378816",
        "bcsstk13, 83883, 1.58467016247e+13",
        "Erdos971, 2628, 796.817419488",
        "plskz362, 1760, 18.9505091876",
        "Ragusa16, 81, 130.080744155"
    })
    void theProduct(String name, int entries, String norm) {
        assertThat(Outcome.outputOf("smvm", file("matrices/" + name + ".mtx")))
                .contains(", " + entries + " entries", "2-norm of A x: " + norm);
    }

    @Test
    void pageRank() {
        assertThat(Outcome.outputOf("pagerank", file("graphs/wiki-Vote.txt")).lines())
                .containsExactly(
                        "7115 vertices, 103689 edges",
                        "4037 0.0046071735",
                        "15 0.0036798641",
                        "6634 0.0035868523",
                        "2625 0.0032836561",
                        "2398 0.0026086354");
    }

    @Test
    void search() {
        assertThat(Outcome.outputOf("bfs", file("graphs/wiki-Vote.txt"), "--from", "30")
                        .lines())
                .contains("level sizes: 1, 5, 417, 1498, 388, 7");
    }

    /** Tests run in the module's directory, and the data lies beside the repository. */
    private static String file(String name) {
        Path file = Path.of("../../shared/data", name);
        assumeTrue(
                Files.exists(file),
                () -> "skipped, since there is no " + file.toAbsolutePath().normalize());
        return file.toString();
    }
}
