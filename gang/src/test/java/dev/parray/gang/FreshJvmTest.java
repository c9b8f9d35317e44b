package dev.parray.gang;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.gang.work.Job;
import dev.parray.gang.work.Scope;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a new JVM can show. Each one must also exit by itself. */
@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FreshJvmTest {
    @Test
    void theSharedGangFollowsTheProcessorLimit() throws Exception {
        assertThat(run(Sum.class, "-XX:ActiveProcessorCount=1"))
                .isEqualTo("threads 1, workers 0, sum 499500, workers 0");
    }

    @Test
    void theSharedGangStartsLazilyAtTheSizeOfItsProperty() throws Exception {
        assertThat(run(Sum.class, "-Dparray.threads=2", "-XX:ActiveProcessorCount=1", "--limit-modules=java.base"))
                .isEqualTo("threads 2, workers 0, sum 499500, workers 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"many", "0", ""})
    void aMalformedPropertyIsNamed(String value) throws Exception {
        assertThat(run(Sum.class, "-Dparray.threads=" + value))
                .contains("IllegalArgumentException", "parray.threads", '"' + value + '"')
                .doesNotContain("ExceptionInInitializerError");
    }

    @Test
    void flightRecorderStaysAsleep() throws Exception {
        assertThat(run(Sum.class, "-Dparray.threads=2", "-Xlog:class+load"))
                .contains("sum 499500")
                .doesNotContain("jdk.jfr.internal", "jdk.jfr.Event", "JobSharedEvent");
    }

    @Test
    void theGangIsWholeAfterTheHeapRanOut() throws Exception {
        assertThat(run(FullHeap.class, "-Dparray.threads=3", "-Xmx16m")).isEqualTo("caught 5, met 3");
    }

    @Test
    void aLoaderThatHoldsTheLibraryItselfIsCollectedOnceTheWorkersHaveRetired() throws Exception {
        assertThat(run(Redeploy.class, "-Dparray.threads=2"))
                .endsWith("workers 1" + System.lineSeparator() + "collected");
    }

    private static String run(Class<?> program, String... options) throws Exception {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of(options));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), program.getName()));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        try {
            return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
        } finally {
            process.destroyForcibly();
        }
    }

    public static final class Sum {
        public static void main(String[] arguments) {
            System.out.print("threads " + Gang.shared().threads() + ", workers " + workers());
            AtomicLong sum = new AtomicLong();
            new Job(Scope.current(), 1000, 1) {
                @Override
                protected void run(int seat, long from, long to) {
                    sum.addAndGet((from + to - 1) * (to - from) / 2);
                }
            }.share();
            System.out.println(", sum " + sum + ", workers " + workers());
        }

        private static long workers() {
            return Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> thread.getName().startsWith("parray-shared-worker-"))
                    .count();
        }
    }

    static final class FullHeap {
        private static volatile Object[] hoard;

        public static void main(String[] arguments) {
            Jobs.meet(3);
            int caught = 0;
            for (int round = 0; round < 5; round++) {
                try {
                    Jobs.each(
                                    Long.MAX_VALUE,
                                    1,
                                    _ -> Jobs.each(3, 1, _ -> hoard = new Object[] {hoard, new long[20]})
                                            .share())
                            .share();
                } catch (OutOfMemoryError expected) {
                    hoard = null;
                    caught++;
                }
            }
            Jobs.meet(3);
            System.out.println("caught " + caught + ", met 3");
        }
    }

    static final class Redeploy {
        public static void main(String[] arguments) throws Exception {
            WeakReference<ClassLoader> loader = deployAndUse();
            while (!loader.refersTo(null)) {
                Thread.sleep(500);
                System.gc();
            }
            System.out.println("collected");
        }

        private static WeakReference<ClassLoader> deployAndUse() throws IOException, ReflectiveOperationException {
            URL[] folders = {folderOf(Gang.class), folderOf(Sum.class)};
            try (URLClassLoader loader = new URLClassLoader(folders, ClassLoader.getPlatformClassLoader())) {
                loader.loadClass(Sum.class.getName())
                        .getMethod("main", String[].class)
                        .invoke(null, (Object) new String[0]);
                return new WeakReference<>(loader);
            }
        }

        private static URL folderOf(Class<?> type) {
            return type.getProtectionDomain().getCodeSource().getLocation();
        }
    }
}
