package dev.parray.gang;

import static dev.parray.gang.Jobs.arriveAndAwait;
import static dev.parray.gang.Jobs.await;
import static dev.parray.gang.Jobs.each;
import static dev.parray.gang.Jobs.meet;
import static dev.parray.gang.Jobs.on;
import static dev.parray.gang.Jobs.sum;
import static dev.parray.gang.Jobs.workersOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class GangTest {
    @ParameterizedTest
    @ValueSource(ints = {0, -3, Gang.MAX_THREADS + 1})
    void refusesABadSize(int threads) {
        assertThatIllegalArgumentException().isThrownBy(() -> Gang.of(threads)).withMessageEndingWith("not " + threads);
    }

    @Test
    void countsTwoSynchronisationsForEachSharedJob() {
        try (Gang gang = Gang.of(2)) {
            on(gang, () -> sum(100, unit -> unit));
            assertThat(gang.synchronisations()).isEqualTo(2);
            on(gang, () -> sum(3, _ -> sum(100, unit -> unit)));
            assertThat(gang.synchronisations()).isEqualTo(2 + 8);
        }
    }

    @Test
    void closeEndsTheWorkersAndRefusesFurtherUse() {
        Gang gang = Gang.of(4);
        on(gang, () -> meet(4));
        List<Thread> workers = workersOf(gang);
        gang.close();
        gang.close();
        assertThat(workers).hasSize(3).noneMatch(Thread::isAlive);
        assertThatIllegalStateException().isThrownBy(() -> on(gang, () -> {})).withMessageContaining("is closed");
    }

    @Test
    void closeFromInsideAJobDoesNotHang() {
        Gang gang = Gang.of(3);
        CountDownLatch everybody = new CountDownLatch(3);
        assertThatIllegalStateException()
                .isThrownBy(() -> on(
                        gang,
                        () -> each(3, 1, _ -> {
                                    arriveAndAwait(everybody);
                                    gang.close();
                                    sum(10, unit -> unit);
                                })
                                .share()))
                .withMessageContaining("is closed");
        await(() -> workersOf(gang).isEmpty());
    }

    @Test
    void theSharedGangCannotBeClosed() {
        Gang.shared().close();
        assertThat(sum(100, unit -> unit)).isEqualTo(4950);
    }

    @Test
    void idleWorkersUseNoProcessorAndWakeAgain() {
        try (Gang gang = Gang.of(5)) {
            on(gang, () -> meet(5));
            List<Thread> workers = workersOf(gang);
            await(() -> workers.stream().allMatch(worker -> worker.getState() == Thread.State.TIMED_WAITING));
            await(() -> areStill(workers));
            workers.forEach(Thread::interrupt);
            await(() -> workers.stream().noneMatch(Thread::isInterrupted));
            await(() -> areStill(workers));
            assertThat(workers).as("still, though they have not retired").allMatch(Thread::isAlive);
            on(gang, () -> meet(5));
        }
    }

    /** Watches for long enough that a thread which polls would show. */
    private static boolean areStill(List<Thread> threads) {
        long before = processorNanos(threads);
        long end = System.nanoTime() + 200_000_000;
        await(() -> System.nanoTime() - end > 0);
        return processorNanos(threads) == before;
    }

    private static long processorNanos(List<Thread> threads) {
        return threads.stream()
                .mapToLong(thread -> ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.threadId()))
                .sum();
    }

    @Test
    void workersTakeNothingFromTheThreadThatStartsThem() throws Exception {
        InheritableThreadLocal<String> secret = new InheritableThreadLocal<>();
        try (Gang gang = Gang.of(2);
                URLClassLoader loader = new URLClassLoader(new URL[0])) {
            ThreadGroup group = new ThreadGroup("application");
            Thread starter = Thread.ofPlatform().group(group).priority(1).unstarted(() -> {
                secret.set("user");
                on(gang, () -> meet(2));
            });
            starter.setContextClassLoader(loader);
            starter.start();
            starter.join();
            assertThat(workersOf(gang)).singleElement().satisfies(worker -> {
                assertThat(worker.isDaemon()).isTrue();
                assertThat(worker.getPriority()).isEqualTo(Thread.NORM_PRIORITY);
                assertThat(worker.getThreadGroup()).isNotSameAs(group);
                assertThat(worker.getContextClassLoader()).isSameAs(ClassLoader.getSystemClassLoader());
            });
            CountDownLatch both = new CountDownLatch(2);
            on(
                    gang,
                    () -> each(2, 1, _ -> {
                                arriveAndAwait(both);
                                assertThat(secret.get()).isNull();
                            })
                            .share());
        }
    }

    @Test
    void aRecordingShowsSharedJobs(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("jobs.jfr");
        try (Gang gang = Gang.of(3);
                Recording recording = new Recording()) {
            recording.enable("dev.parray.JobShared").with("throttle", "off");
            recording.start();
            on(gang, () -> each(1234, 10, _ -> {}).share());
            on(gang, () -> each(99, 1, _ -> {}).runAlone());
            recording.stop();
            recording.dump(file);
            assertThat(RecordingFile.readAllEvents(file)).singleElement().satisfies(event -> {
                assertThat(event.getString("gang")).isEqualTo(gang.toString());
                assertThat(event.getLong("units")).isEqualTo(1234);
                assertThat(event.getLong("grain")).isEqualTo(10);
                assertThat(event.getInt("seats")).isEqualTo(3);
            });
        }
    }
}
