package dev.parray;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a tool of this JDK in a process of its own. */
public final class ChildJvm {
    public static final String VECTORS = "--add-modules=jdk.incubator.vector";
    public static final String CLASS_PATH = "--class-path=" + System.getProperty("java.class.path");
    public static final String STRICT = "-Dparray.strict=true";

    private ChildJvm() {}

    /** What the tool prints, once it has ended well. The limit only turns a hang into a failure. */
    public static String run(Path directory, String tool, String... arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.addFirst(Path.of(System.getProperty("java.home"), "bin", tool).toString());
        Path log = directory.resolve("output.txt");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(process.waitFor(3, TimeUnit.MINUTES))
                    .as("%s has ended", tool)
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        String output = Files.readString(log);
        assertThat(process.exitValue()).as(output).isZero();
        return output;
    }
}
