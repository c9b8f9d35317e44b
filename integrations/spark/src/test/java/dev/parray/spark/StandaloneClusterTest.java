package dev.parray.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.Deferred;
import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.PDoubleArray;
import dev.parray.PObjectArray;
import dev.parray.Simd;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.SparkContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfSystemProperty(named = "parray.cluster", matches = "true", disabledReason = "run with -P all,cluster")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Timeout(120)
class StandaloneClusterTest {
    private static StandaloneCluster cluster;
    private static SparkContext spark;

    @BeforeAll
    @Timeout(180)
    static void start(@TempDir Path home) throws IOException {
        cluster = new StandaloneCluster(home);
        spark = new SparkContext(cluster.configuration());
    }

    @AfterAll
    static void stop() {
        try (StandaloneCluster _ = cluster) {
            if (spark != null) {
                spark.stop();
            }
        }
    }

    @Test
    @Order(1)
    void aCapturedArrayArrivesOnceInEachExecutor() {
        double[] table = new double[1_000_000];
        PObjectArray<String> copies = PArray.range(0, 100_000)
                .mapToObj(_ -> ProcessHandle.current().pid() + " " + System.identityHashCode(table));
        Set<String> seen = PSpark.evaluate(spark, Jobs.distinct(copies), 8);
        assertThat(seen.stream().map(copy -> Long.valueOf(copy.split(" ")[0])))
                .hasSize(StandaloneCluster.WORKERS)
                .containsExactlyInAnyOrderElementsOf(
                        cluster.executors().map(ProcessHandle::pid).toList());
    }

    @Test
    @Order(2)
    void reductionsHaveTheBitsOfALocalRun() {
        List<?> local = Jobs.sensitive().stream().map(Deferred::get).toList();
        assertThat(Jobs.sensitive().stream()
                        .map(job -> PSpark.evaluate(spark, job))
                        .toList())
                .isEqualTo(local);
    }

    @Test
    @Order(3)
    void executorsRunTheLambdasOfAnApplicationJarAsSimd() {
        PObjectArray<String> plans = PArray.range(0, 1).mapToObj(seed -> {
            Deferred<Double> sum = PArray.randomDoubles(100_000, seed)
                    .map(x -> x * x)
                    .deferred()
                    .sum();
            return sum.get() + "\n" + sum.explain();
        });
        PContext.current()
                .withSimd(Simd.EAGER)
                .run(() -> assertThat(PSpark.evaluate(spark, plans.deferred().findFirst())
                                .orElseThrow())
                        .contains("SIMD", "in use"));
    }

    @Test
    @Order(4)
    void theBitsAreTheSameWhenAnExecutorIsKilledMidJob(@TempDir Path folder) throws Exception {
        PDoubleArray terms = PArray.randomGaussians(2_000_000, 9).map(x -> 1 / x);
        File signals = folder.toFile();
        double trigger = terms.get(1_500_000);
        PDoubleArray stalling = terms.map(x -> x == trigger ? stallOnce(signals, x) : x);
        var job = CompletableFuture.supplyAsync(
                () -> PSpark.evaluate(spark, stalling.deferred().sum(), 8));
        while (signals.list().length == 0 && !job.isDone()) {
            Thread.sleep(20);
        }
        long pid = Long.parseLong(signals.list()[0]);
        ProcessHandle victim = cluster.executors()
                .filter(executor -> executor.pid() == pid)
                .findAny()
                .orElseThrow();
        assertThat(job).isNotDone();
        assertThat(victim.destroyForcibly()).isTrue();
        assertThat(job.get()).isEqualTo(terms.sum());
        assertThat(victim.onExit()).succeedsWithin(Duration.ofMinutes(1));
    }

    /** The first executor to get here leaves its process id in the folder, and never goes on. */
    private static double stallOnce(File signals, double value) {
        if (signals.list().length == 0
                && new File(signals, "" + ProcessHandle.current().pid()).mkdir()) {
            while (true) {
                LockSupport.park();
            }
        }
        return value;
    }
}
