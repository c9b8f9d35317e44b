package dev.parray.benchmarks.lambda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.parray.PContext;
import dev.parray.Simd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WorkloadTest {
    private static final PContext EAGER = PContext.current().withSimd(Simd.EAGER);

    static List<Workload> workloads() {
        assertThat(Workload.all()).hasSize(40);
        return Workload.all();
    }

    @ParameterizedTest
    @MethodSource("workloads")
    void agreesWithTheStreamAndRunsAsTheManualSays(Workload workload) throws IOException {
        Job job = workload.job().apply(2_003);
        Object expected = job.stream().get();
        Object actual = EAGER.call(job.parray());
        if (expected instanceof Double sum) {
            assertThat((Double) actual).isCloseTo(sum, withinPercentage(1e-9));
        } else {
            assertThat(actual).isEqualTo(expected);
        }
        String plan = EAGER.call(job.plan()).toString();
        String tier = plan.contains("SIMD") && !plan.contains("scalar: ") ? "SIMD" : "scalar";
        assertThat(Files.readAllLines(Path.of("../docs/simd.md")))
                .as(plan)
                .anyMatch(row -> row.startsWith("| " + workload.name() + " |") && row.endsWith("| " + tier + " |"));
    }
}
