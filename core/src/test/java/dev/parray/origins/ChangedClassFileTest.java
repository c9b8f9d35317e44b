package dev.parray.origins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parray.ChildJvm;
import dev.parray.MemoryLoader;
import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.PLongArray;
import dev.parray.Simd;
import dev.parray.Threads;
import dev.parray.function.PLongUnaryOperator;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.LongStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The code that was loaded decides, whatever file a loader serves for it now. */
class ChangedClassFileTest {
    private static final String FILE = "Changing.class";
    private static final long LENGTH = 3_000_000;

    /** The two differ too late for the comparison of a kernel with its function to notice. */
    private static final String LOADED = "x -> x == 2_345_678 ? 1 : x";

    private static final String OTHER = "x -> x == 2_345_678 ? 2 : x";

    @TempDir
    Path directory;

    /** How a build puts a new file in the place of an old one. */
    enum Replacement {
        OVERWRITE,
        OVERWRITE_KEEPING_THE_TIME,
        MOVE;

        void apply(Path from, Path to) throws IOException {
            FileTime before = Files.getLastModifiedTime(to);
            if (this == MOVE) {
                Files.move(from, to, StandardCopyOption.REPLACE_EXISTING);
            } else {
                Files.write(to, Files.readAllBytes(from));
            }
            Files.setLastModifiedTime(to, this == OVERWRITE ? FileTime.fromMillis(before.toMillis() + 1) : before);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aClassFileThatIsReplacedBeforeItsFirstUseIsNotRun(Replacement replacement) throws Exception {
        Path classes = compile("loaded", LOADED);
        try (URLClassLoader loader = loader(classes, getClass().getClassLoader())) {
            PLongUnaryOperator function = load(loader);
            replacement.apply(compile("other", OTHER).resolve(FILE), classes.resolve(FILE));
            assertThat(checkedPlan(function)).contains("scalar: Changing.java", "written after the JVM started");
        }
    }

    @ParameterizedTest
    @EnumSource
    @EnabledOnOs(OS.LINUX)
    void norIsAJar(Replacement replacement) throws Exception {
        Path jar = jar("loaded", LOADED);
        try (URLClassLoader loader = loader(jar, getClass().getClassLoader())) {
            PLongUnaryOperator function = load(loader);
            replacement.apply(jar("other", OTHER), jar);
            assertThat(checkedPlan(function)).contains("scalar: ").doesNotContain("SIMD");
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aChildFirstLoaderGetsItsOwnVersionFromAJarThatArrivedLate() throws Exception {
        try (URLClassLoader host = loader(jar("host", OTHER), getClass().getClassLoader());
                URLClassLoader plugin = new URLClassLoader(
                        new URL[] {jar("plugin", LOADED).toUri().toURL()}, host) {
                    @Override
                    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                        Class<?> loaded = findLoadedClass(name);
                        return loaded != null
                                ? loaded
                                : name.equals("Changing") ? findClass(name) : super.loadClass(name, resolve);
                    }
                }) {
            assertThat(checkedPlan(load(plugin))).contains("SIMD", "in use");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"nothing", "file", "directory"})
    void onTheClassPathOnlyWhatWasThereAtTheStartIsLifted(String moved) throws Exception {
        Path classes = compile("loaded", LOADED);
        Path other = compile("other", OTHER);
        String plan = ChildJvm.run(
                directory,
                "java",
                ChildJvm.VECTORS,
                ChildJvm.STRICT,
                ChildJvm.CLASS_PATH + File.pathSeparator + classes,
                Deployment.class.getName(),
                moved,
                classes.toString(),
                other.toString());
        assertThat(plan).contains(moved.equals("nothing") ? "in use" : "written after the JVM started");
    }

    /** Loads the function, and then moves older files into the place that it came from. */
    static final class Deployment {
        public static void main(String[] arguments) throws Exception {
            PLongUnaryOperator function = load(Deployment.class.getClassLoader());
            Path classes = Path.of(arguments[1]);
            Path other = Path.of(arguments[2]);
            // File times are coarser than the JVM's.
            long started = ManagementFactory.getRuntimeMXBean().getStartTime();
            Threads.await(() -> System.currentTimeMillis() > started + 50);
            if (arguments[0].equals("file")) {
                Replacement.MOVE.apply(other.resolve(FILE), classes.resolve(FILE));
            } else if (arguments[0].equals("directory")) {
                Files.move(classes, classes.resolveSibling("old"));
                Files.move(other, classes);
            }
            System.out.println(checkedPlan(function));
        }
    }

    @Test
    void aDeletedFileLeavesTheFunctionScalar() throws Exception {
        Path classes = compile("loaded", LOADED);
        try (URLClassLoader loader = loader(classes, getClass().getClassLoader())) {
            PLongUnaryOperator function = load(loader);
            Files.delete(classes.resolve(FILE));
            assertThat(checkedPlan(function)).contains("serves no class file");
        }
    }

    @Test
    void codeThatDiffersFromItsFunctionFailsATestAndIsDroppedOtherwise() throws Exception {
        ClassLoader other = new MemoryLoader(compile("other", "x -> x * 5"));
        PLongUnaryOperator function = load(new MemoryLoader(compile("loaded", "x -> x * 3")) {
            @Override
            public InputStream getResourceAsStream(String name) {
                return other.getResourceAsStream(name);
            }
        });
        assertThatThrownBy(() -> checkedPlan(function)).hasMessageContaining("fell back to scalar code");
        System.setProperty("parray.strict", "false");
        try {
            assertThat(checkedPlan(function)).contains("scalar: its lifted code gives other results");
        } finally {
            System.setProperty("parray.strict", "true");
        }
    }

    private static String checkedPlan(PLongUnaryOperator function) {
        PLongArray mapped = PArray.range(0, LENGTH).map(function);
        return PContext.current().withSimd(Simd.EAGER).call(() -> {
            assertThat(mapped.sum())
                    .isEqualTo(LongStream.range(0, LENGTH).map(function).sum());
            return mapped.deferred().sum().explain().toString();
        });
    }

    private Path compile(String name, String function) throws IOException {
        Path classes = Files.createDirectory(directory.resolve(name));
        Path file = Files.writeString(classes.resolve("Changing.java"), """
                import dev.parray.function.PLongUnaryOperator;
                public class Changing { public static final PLongUnaryOperator FUNCTION = %s; }
                """.formatted(function));
        String[] arguments = {"-proc:none", "-cp", System.getProperty("java.class.path"), file.toString()};
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .isZero();
        return classes;
    }

    /** Uncompressed, so that every version has the same layout, and only the checksum tells them apart. */
    private Path jar(String name, String function) throws IOException {
        Path jar = directory.resolve(name + ".jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            out.setLevel(0);
            out.putNextEntry(new JarEntry(FILE));
            Files.copy(compile(name, function).resolve(FILE), out);
        }
        return jar;
    }

    private static URLClassLoader loader(Path location, ClassLoader parent) throws IOException {
        return new URLClassLoader(new URL[] {location.toUri().toURL()}, parent);
    }

    private static PLongUnaryOperator load(ClassLoader loader) throws ReflectiveOperationException {
        return (PLongUnaryOperator)
                loader.loadClass("Changing").getField("FUNCTION").get(null);
    }
}
