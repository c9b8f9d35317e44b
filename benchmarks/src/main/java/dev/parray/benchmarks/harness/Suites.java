package dev.parray.benchmarks.harness;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Finds the suites among this module's compiled classes, or those in the folder {@code benchmark.classes}. */
final class Suites {
    private Suites() {}

    static List<Suite> all() throws IOException, URISyntaxException {
        Path own = Path.of(
                Suite.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        Path classes = Path.of(System.getProperty("benchmark.classes", own.toString()));
        try (Stream<Path> files = Files.walk(classes)) {
            return files.map(file -> classes.relativize(file).toString().replace(File.separatorChar, '.'))
                    .filter(name -> name.matches(".*\\wSuite\\.class"))
                    .map(name -> create(name.substring(0, name.lastIndexOf('.'))))
                    .sorted(Comparator.comparing(Suite::name))
                    .toList();
        }
    }

    static Suite create(String className) {
        try {
            return Class.forName(className)
                    .asSubclass(Suite.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(className + " needs a public constructor with no parameters", e);
        }
    }
}
