package dev.parray.origins;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.ChildJvm;
import dev.parray.PArray;
import dev.parray.fusion.expr.Node;
import dev.parray.gang.Gang;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Lambdas are right, and SIMD, whichever tool compiled or loaded them. Each probe runs in a JVM of its own. */
class LambdaOriginsTest {
    private static final String VECTORS = "--add-modules=jdk.incubator.vector";
    private static final String CLASS_PATH = System.getProperty("java.class.path");
    private static final String LIBRARY = Stream.of(PArray.class, Node.class, Gang.class)
            .map(LambdaOriginsTest::locationOf)
            .distinct()
            .collect(Collectors.joining(File.pathSeparator));

    @TempDir
    Path directory;

    private String source;
    private String classes;

    @BeforeEach
    void copyProbe() throws IOException {
        source = copy("Probe.java");
        classes = Files.createDirectory(directory.resolve("classes")).toString();
    }

    @Test
    void sourceLauncher() throws Exception {
        assertAllSimd(run("java", VECTORS, "-cp", LIBRARY, source));
    }

    @Test
    void jshell() throws Exception {
        String snippets = Files.readString(Path.of(source)).replace("package probe;", "");
        Path script =
                Files.writeString(directory.resolve("probe.jsh"), snippets + "Probe.main(new String[0])\n/exit\n");
        String preferences = "-J-Djava.util.prefs.userRoot=" + directory;
        assertAllSimd(run("jshell", preferences, VECTORS, "--class-path", LIBRARY, script.toString()));
    }

    @Test
    void aMethodThatJshellRedefinesIsLiftedAnew() throws Exception {
        Path script = Files.writeString(directory.resolve("redefine.jsh"), """
                import dev.parray.PArray;
                import dev.parray.PContext;
                import dev.parray.Simd;
                long fee(long x) { return x * 3; }
                long total() {
                    return PContext.current().withSimd(Simd.EAGER).call(() -> PArray.range(0, 50_000).map(x -> fee(x)).sum());
                }
                System.out.println("before " + total());
                long fee(long x) { return x * 5; }
                System.out.println("after " + total());
                /exit
                """);
        String preferences = "-J-Djava.util.prefs.userRoot=" + directory;
        assertThat(run("jshell", preferences, VECTORS, "--class-path", LIBRARY, script.toString()))
                .contains("before 3749925000", "after 6249875000");
    }

    @Test
    void closedModule() throws Exception {
        String descriptor = "module probe { requires dev.parray; }";
        javac(
                "-p",
                LIBRARY,
                Files.writeString(directory.resolve("module-info.java"), descriptor)
                        .toString());
        String output = run("java", VECTORS, "-p", withLibrary(classes), "-m", "probe/probe.Probe");
        assertAllSimd(output);
    }

    @Test
    void eclipseCompiler() throws Exception {
        String compiler = "org.eclipse.jdt.internal.compiler.batch.Main";
        run(
                "java",
                "-cp",
                jar("ecj-"),
                compiler,
                "-21",
                "-nowarn",
                "-proc:none",
                "-cp",
                LIBRARY,
                "-d",
                classes,
                source);
        assertAllSimd(run("java", VECTORS, "-cp", withLibrary(classes), "probe.Probe"));
    }

    @Test
    void kotlin() throws Exception {
        javac("-cp", LIBRARY);
        String path = withLibrary(classes) + File.pathSeparator + jar("kotlin-stdlib-");
        String compiler = "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler";
        run(
                "java",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                CLASS_PATH,
                compiler,
                "-no-stdlib",
                "-cp",
                path,
                "-d",
                classes,
                copy("Probe.kt"));
        assertAllSimd(run("java", VECTORS, "-cp", path, "probe.ProbeKt"));
    }

    @Test
    void coverageAgent() throws Exception {
        javac("-cp", LIBRARY);
        Path coverage = directory.resolve("coverage.exec");
        String agent = "-javaagent:" + jar("org.jacoco.agent-") + "=destfile=" + coverage;
        assertAllSimd(run("java", VECTORS, agent, "-cp", withLibrary(classes), "probe.Probe"));
        assertThat(coverage).content(StandardCharsets.ISO_8859_1).contains("probe/Probe");
    }

    private static void assertAllSimd(String output) {
        assertThat(output.lines().filter(line -> line.startsWith("right") || line.startsWith("wrong")))
                .as(output)
                .hasSize(5)
                .containsOnly("right as SIMD");
    }

    private void javac(String... options) {
        String[] arguments = Stream.concat(Arrays.stream(options), Stream.of("-proc:none", "-d", classes, source))
                .toArray(String[]::new);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .isZero();
    }

    private String run(String tool, String... arguments) throws Exception {
        String strict = tool.equals("java") ? ChildJvm.STRICT : "-R" + ChildJvm.STRICT;
        return ChildJvm.run(
                directory,
                tool,
                Stream.concat(Stream.of(strict), Stream.of(arguments)).toArray(String[]::new));
    }

    private String copy(String name) throws IOException {
        Path file = Files.createDirectories(directory.resolve("probe")).resolve(name);
        try (InputStream resource = LambdaOriginsTest.class.getResourceAsStream(name)) {
            Files.copy(resource, file);
        }
        return file.toString();
    }

    private static String withLibrary(String path) {
        return path + File.pathSeparator + LIBRARY;
    }

    private static String jar(String prefix) {
        return Stream.of(CLASS_PATH.split(File.pathSeparator))
                .filter(entry -> new File(entry).getName().startsWith(prefix))
                .findFirst()
                .orElseThrow();
    }

    private static String locationOf(Class<?> type) {
        return Path.of(URI.create(
                        type.getProtectionDomain().getCodeSource().getLocation().toString()))
                .toString();
    }
}
