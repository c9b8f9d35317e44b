package dev.parray.benchmarks.nested;

import dev.parray.benchmarks.harness.Case;
import dev.parray.benchmarks.harness.Fork;
import dev.parray.benchmarks.harness.Inputs;
import dev.parray.benchmarks.harness.Suite;
import dev.parray.examples.input.MatrixMarket;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The sparse product on each Matrix Market file in {@code matrices/} of the data directory, if one is given. */
public final class MatricesSuite implements Suite {
    @Override
    public List<Case> cases() {
        return Inputs.dataDirectory().map(MatricesSuite::casesIn).orElse(List.of());
    }

    private static List<Case> casesIn(Path directory) {
        try (Stream<Path> files = Files.list(directory.resolve("matrices"))) {
            return files.filter(file -> file.toString().endsWith(".mtx"))
                    .sorted()
                    .map(MatricesSuite::product)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Case product(Path file) {
        Case job = Case.of(
                file.getFileName().toString(),
                _ -> SparseProduct.of(MatrixMarket.read(file)).nestedIndices());
        // Only the table needs the size, and a fork should not read every file to learn it.
        return Fork.isRunning()
                ? job
                : job.at(Math.toIntExact(MatrixMarket.read(file).entries()));
    }
}
