package dev.parray.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.MemoryLoader;
import dev.parray.PContext;
import dev.parray.Simd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles random lambdas and compares their SIMD kernels with the lambdas themselves. */
class LambdaFuzzTest {
    private static final long FIRST_SEED = Long.getLong("fuzz.seed", 0);
    private static final int COUNT = Integer.getInteger("fuzz.lambdas", 400);
    /** One lambda in this many also runs until C2 has compiled its kernel. */
    private static final int HOT_EVERY = Integer.getInteger("fuzz.hotEvery", 50);

    private static final int BATCH = 200;
    private static final String SIMD = "ran as SIMD";
    private static final String HOT = "were run hot";
    private static final String COMPILED = "were run hot until no vector was allocated";

    private final Map<String, Integer> counts = new TreeMap<>();
    private final List<Long> failedSeeds = new ArrayList<>();

    @Test
    void kernelsGiveTheBitsAndExceptionsOfTheirLambdas(@TempDir Path directory) throws Exception {
        for (long first = FIRST_SEED; first < FIRST_SEED + COUNT; first += BATCH) {
            List<Specimen> batch = LongStream.range(first, Math.min(first + BATCH, FIRST_SEED + COUNT))
                    .mapToObj(Specimen::of)
                    .toList();
            ClassLoader loader = compile(batch, directory.resolve("batch" + first));
            for (Specimen specimen : batch) {
                Comparison comparison = new Comparison(specimen, loader.loadClass(specimen.className()));
                PContext.sequential().withSimd(Simd.EAGER).run(() -> check(specimen, comparison));
            }
            System.out.println("Of the lambdas up to seed " + batch.getLast().seed() + ": " + counts);
        }
        assertThat(failedSeeds)
                .as("seeds to repeat with -Dfuzz.seed=SEED -Dfuzz.lambdas=1")
                .isEmpty();
        assertThat(counts.get(SIMD)).isGreaterThanOrEqualTo(COUNT * 9 / 10);
        assertThat(counts.getOrDefault(COMPILED, 0))
                .isGreaterThanOrEqualTo(Math.min(1, counts.getOrDefault(HOT, 0) / 4));
    }

    private void check(Specimen specimen, Comparison comparison) {
        try {
            comparison.checkCold();
            // A kernel that was dropped for giving wrong results must not pass as a refusal.
            assertThat(comparison.plans())
                    .filteredOn(plan -> plan.contains("scalar: "))
                    .allSatisfy(plan -> assertThat(plan).containsAnyOf("throws for every element", "is longer than"));
            boolean ran = comparison.plans().getFirst().contains("vector, in use");
            count(ran ? SIMD : comparison.alwaysThrows() ? "threw for every input" : "were not seen to run as SIMD");
            if (!ran && !comparison.alwaysThrows()) {
                System.out.println("Seed " + specimen.seed() + " was not seen to run as SIMD: "
                        + comparison.plans().getFirst());
            }
            if (ran && specimen.seed() % HOT_EVERY == 0) {
                count(HOT);
                if (comparison.checkHot(!counts.containsKey(COMPILED))) {
                    count(COMPILED);
                } else {
                    System.out.println("The kernel of seed " + specimen.seed() + " still allocates");
                }
            }
        } catch (AssertionError | RuntimeException failure) {
            System.out.println("Seed " + specimen.seed() + " fails: " + failure + "\n" + specimen.source());
            failedSeeds.add(specimen.seed());
        }
    }

    private void count(String what) {
        counts.merge(what, 1, Integer::sum);
    }

    private static ClassLoader compile(List<Specimen> batch, Path directory) throws IOException {
        Files.createDirectory(directory);
        List<String> arguments =
                new ArrayList<>(List.of("-nowarn", "-proc:none", "-cp", System.getProperty("java.class.path")));
        for (Specimen specimen : batch) {
            Path file = directory.resolve(specimen.className() + ".java");
            arguments.add(Files.writeString(file, specimen.source()).toString());
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .as("the compiler's exit code")
                .isZero();
        return new MemoryLoader(directory);
    }
}
