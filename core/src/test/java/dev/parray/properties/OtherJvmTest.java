package dev.parray.properties;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.ChildJvm;
import dev.parray.PArray;
import dev.parray.fusion.expr.Node;
import dev.parray.gang.Gang;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.io.TempDir;

/** The oracle's bits come out at every vector width, without the vector module, and on the module path. */
class OtherJvmTest {
    private static final String VECTOR_MODULE = "--add-modules=jdk.incubator.vector";
    private static final String SIMD_RAN = "-bit vector, in use";
    private static final String CLASS_PATH = "--class-path=" + System.getProperty("java.class.path");

    @TempDir
    Path directory;

    @Test
    void withVectorsOf128Bits() throws Exception {
        assertThat(run(1, VECTOR_MODULE, CLASS_PATH, "-XX:MaxVectorSize=16")).contains("128" + SIMD_RAN);
    }

    @Test
    @EnabledOnOs(architectures = {"amd64", "x86_64"})
    void withoutAvx512() throws Exception {
        assertThat(run(2, VECTOR_MODULE, CLASS_PATH, "-XX:UseAVX=2")).contains("256" + SIMD_RAN);
    }

    @Test
    void withoutTheVectorModule() throws Exception {
        assertThat(run(3, CLASS_PATH)).contains(VECTOR_MODULE.replace('=', ' '));
    }

    @Test
    void onTheModulePath() throws Exception {
        assertThat(onModulePath(4, VECTOR_MODULE)).contains("in module dev.parray", SIMD_RAN);
    }

    @Test
    void onTheModulePathWithoutTheVectorModule() throws Exception {
        assertThat(onModulePath(5)).contains("in module dev.parray", VECTOR_MODULE.replace('=', ' '));
    }

    /** The library's modules hide its classes on the class path, where this test's own classes stay. */
    private String onModulePath(int seed, String... options) throws IOException, InterruptedException {
        String modules = Stream.of(PArray.class, Gang.class, Node.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .map(location -> Path.of(URI.create(location.toString())).toString())
                .collect(Collectors.joining(File.pathSeparator));
        return run(
                seed,
                Stream.concat(
                                Stream.of(options),
                                Stream.of(CLASS_PATH, "--module-path=" + modules, "--add-modules=dev.parray"))
                        .toArray(String[]::new));
    }

    private String run(int seed, String... options) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(options));
        command.addAll(List.of(ChildJvm.STRICT, OtherJvm.class.getName(), Integer.toString(seed)));
        String output = ChildJvm.run(directory, "java", command.toArray(String[]::new));
        assertThat(output).contains("sum 7499850000");
        return output;
    }
}
