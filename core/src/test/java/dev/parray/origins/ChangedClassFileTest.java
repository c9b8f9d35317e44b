package dev.parray.origins;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.PLongArray;
import dev.parray.Simd;
import dev.parray.function.PLongUnaryOperator;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The code that was loaded decides, though a build has replaced its class file since. */
class ChangedClassFileTest {
    private static final long LENGTH = 3_000_000;

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(
            strings = {"x -> x * 5", "Math::abs", "null; static long y; static Object G = (PLongUnaryOperator) x -> y"})
    void anotherFunctionOnDiskIsNotRun(String replacement) throws Exception {
        for (Simd simd : new Simd[] {Simd.EAGER, Simd.AUTO}) {
            compile("x -> x * 3");
            try (URLClassLoader loader = loader()) {
                PLongUnaryOperator function = load(loader);
                compile(replacement);
                assertThat(checkedPlan(function, simd)).contains("scalar: ");
            }
        }
    }

    @Test
    void anEditThatFewElementsReachIsNoticed() throws Exception {
        compile("x -> x == 2_345_678 ? 1 : x");
        try (URLClassLoader loader = loader()) {
            PLongUnaryOperator function = load(loader);
            assertThat(PArray.range(0, 3).map(function).sum()).isEqualTo(3);
            compile("x -> x == 2_345_678 ? 2 : x");
            assertThat(checkedPlan(function, Simd.EAGER)).contains("has changed on disk");
        }
    }

    @Test
    void aDeletedFileLeavesTheFunctionScalar() throws Exception {
        compile("x -> x * 3");
        try (URLClassLoader loader = loader()) {
            PLongUnaryOperator function = load(loader);
            Files.delete(directory.resolve("Changing.class"));
            assertThat(checkedPlan(function, Simd.EAGER)).contains("serves no class file");
        }
    }

    private static String checkedPlan(PLongUnaryOperator function, Simd simd) {
        long expected = LongStream.range(0, LENGTH).map(function).sum();
        PLongArray mapped = PArray.range(0, LENGTH).map(function);
        return PContext.current().withSimd(simd).call(() -> {
            for (int call = 0; call < 30; call++) {
                assertThat(mapped.sum()).isEqualTo(expected);
            }
            return mapped.deferred().sum().explain().toString();
        });
    }

    private void compile(String function) throws IOException {
        Path file = Files.writeString(directory.resolve("Changing.java"), """
                import dev.parray.function.PLongUnaryOperator;
                public class Changing { public static final PLongUnaryOperator FUNCTION = %s; }
                """.formatted(function));
        String[] arguments = {"-proc:none", "-cp", System.getProperty("java.class.path"), file.toString()};
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .isZero();
    }

    private URLClassLoader loader() throws IOException {
        return new URLClassLoader(
                new URL[] {directory.toUri().toURL()}, getClass().getClassLoader());
    }

    private static PLongUnaryOperator load(ClassLoader loader) throws ReflectiveOperationException {
        return (PLongUnaryOperator)
                loader.loadClass("Changing").getField("FUNCTION").get(null);
    }
}
