package dev.parray.benchmarks.untuned;

import dev.parray.benchmarks.harness.Commands;
import dev.parray.benchmarks.harness.Fork;
import dev.parray.benchmarks.harness.Peer;
import dev.parray.benchmarks.harness.Trial;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The C and C++ programs. Each is built for this processor when first needed, and left out if that fails. */
enum NativePeer {
    OPENMP("OpenMP", "openmp.c", "gcc -fopenmp", "-lm"),
    TBB("oneTBB", "tbb.cpp", "g++ -std=c++17 -fopenmp-simd", "-ltbb");

    private static final String OPTIONS = " -O3 -march=native -funroll-loops -fno-math-errno -fno-trapping-math"
            // For many x86 processors gcc would stop at 256 bits, where the JVM uses all 512.
            + (System.getProperty("os.arch").matches("amd64|x86_64") ? " -mprefer-vector-width=512" : "");

    private static final Map<NativePeer, Optional<Path>> PROGRAMS = new EnumMap<>(NativePeer.class);

    private final String title;
    private final String source;
    private final String compiler;
    private final String library;

    NativePeer(String title, String source, String compiler, String library) {
        this.title = title;
        this.source = source;
        this.compiler = compiler;
        this.library = library;
    }

    void enter(Trial trial, String pipeline, int n) {
        if (!Fork.isRunning()) {
            PROGRAMS.computeIfAbsent(this, NativePeer::build)
                    .ifPresent(program -> trial.addProgram(
                            Peer.rival(title), List.of(program.toString(), pipeline, Integer.toString(n))));
        }
    }

    private Optional<Path> build() {
        try {
            Path directory = temporary(Files.createTempDirectory("parray-native"));
            unpack("peer.h", directory);
            unpack("kernels.h", directory);
            Path program = temporary(directory.resolve("peer"));
            List<String> command = new ArrayList<>(List.of((compiler + OPTIONS).split(" ")));
            command.addAll(List.of(unpack(source, directory).toString(), "-o", program.toString(), library));
            Commands.output(command);
            return Optional.of(program);
        } catch (IOException | UncheckedIOException e) {
            System.err.println(
                    "Leaving out " + title + ", which needs `" + compiler + " " + library + "`: " + e.getMessage());
            return Optional.empty();
        }
    }

    private static Path unpack(String name, Path directory) throws IOException {
        Path file = temporary(directory.resolve(name));
        try (InputStream text = Objects.requireNonNull(NativePeer.class.getResourceAsStream("/native/" + name), name)) {
            Files.copy(text, file);
        }
        return file;
    }

    private static Path temporary(Path path) {
        path.toFile().deleteOnExit();
        return path;
    }
}
