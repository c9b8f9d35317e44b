package dev.parray.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.parray.Deferred;
import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.PLongArray;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs with Kryo, since the standalone test has Spark's default serialiser. */
@Timeout(120)
class LocalSparkTest {
    private static final int CORES_PER_TASK = 3;

    // Static, so that the tasks of a local Spark share them with the test.
    private static volatile CountDownLatch endlessTaskStarted;
    private static volatile CountDownLatch bothTasksStarted;

    private static SparkSession session;
    private static SparkContext spark;

    @BeforeAll
    static void start(@TempDir Path warehouse) {
        session = SparkSession.builder()
                .config(Jobs.configuration("local[" + 2 * CORES_PER_TASK + "]"))
                .config("spark.task.cpus", CORES_PER_TASK)
                .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                .config("spark.sql.warehouse.dir", warehouse.toString())
                .getOrCreate();
        spark = session.sparkContext();
    }

    @AfterAll
    static void stop() {
        session.stop();
    }

    @Test
    void reductionsHaveTheBitsOfALocalRun() {
        List<?> local = Jobs.sensitive().stream().map(Deferred::get).toList();
        for (int parts : new int[] {1, 7}) {
            List<Deferred<?>> jobs = Jobs.sensitive();
            jobs.forEach(job -> PSpark.evaluate(spark, job, parts));
            assertThat(jobs).allMatch(Deferred::isEvaluated);
            assertThat(jobs.stream().map(Deferred::get).toList()).isEqualTo(local);
        }
    }

    @Test
    void aTaskHasAsManyThreadsAsSparkGaveItCores() {
        PLongArray threads =
                PArray.range(0, 100).map(_ -> PContext.current().gang().threads());
        assertThat(PSpark.evaluate(spark, threads.deferred().average())).hasValue(CORES_PER_TASK);
        assertThat(SparkColumn.LONGS.mapPartitions(
                        session.range(0, 2, 1, 2),
                        "id",
                        _ -> PContext.current().gang().threads()))
                .containsExactly(CORES_PER_TASK, CORES_PER_TASK);
    }

    @Test
    void refusalsAndKnownResultsStartNoJob() {
        int jobs = spark.dagScheduler().numTotalJobs();
        Object lock = new Object();
        PLongArray xs = PArray.range(0, 1000);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PSpark.evaluate(
                        spark, xs.map(x -> x + lock.hashCode()).deferred().sum()))
                .withMessageContaining("java.lang.Object, which is not Serializable");
        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        PSpark.evaluate(spark, xs.scan(0, Long::sum).deferred().max()))
                .withMessageContaining("scan");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SparkColumn.DOUBLES.mapPartitions(session.range(9), "id", ids -> ids.sum()))
                .withMessage("column 'id' holds bigint, which cannot be read as doubles");
        assertThat(PSpark.evaluate(spark, xs.deferred().count())).isEqualTo(1000);
        assertThat(PSpark.evaluate(spark, xs.slice(0, 0).deferred().reduce(5, Long::sum)))
                .isEqualTo(5);
        assertThat(spark.dagScheduler().numTotalJobs()).isEqualTo(jobs);
    }

    @Test
    void theCallerGetsTheExceptionOfTheLowestPosition() {
        PLongArray failing = PArray.range(0, 100_000).map(x -> {
            if (x > 40_000) {
                throw new IllegalStateException("at " + x);
            }
            return x;
        });
        assertThatIllegalStateException()
                .isThrownBy(() -> PSpark.evaluate(spark, failing.deferred().sum()))
                .withMessage("at 40001");
    }

    @Test
    void cancellingAJobFreesItsCores() throws InterruptedException {
        endlessTaskStarted = new CountDownLatch(1);
        var job = CompletableFuture.supplyAsync(
                () -> PSpark.evaluate(spark, endless().deferred().max()));
        var _ = job.whenComplete((_, _) -> endlessTaskStarted.countDown());
        endlessTaskStarted.await();
        spark.cancelAllJobs();
        assertThatThrownBy(job::join).hasCauseInstanceOf(SparkException.class).hasMessageContaining("cancelled");
        assertThat(PSpark.evaluate(spark, PArray.range(0, 1000).deferred().sum()))
                .isEqualTo(499_500);
    }

    @Test
    void anInterruptCancelsTheJob() throws InterruptedException {
        assertAnInterruptCancels(
                () -> PSpark.evaluate(spark, endless().deferred().max()));
        assertAnInterruptCancels(() -> SparkColumn.LONGS.mapPartitions(
                session.range(0, 2, 1, 2), "id", _ -> endless().sum()));
    }

    @Test
    void anInterruptCancelsTheShuffleThatFeedsAColumn() throws InterruptedException {
        Dataset<Long> shuffled = session.range(0, 2, 1, 2)
                .map((MapFunction<Long, Long>) _ -> endless().sum(), Encoders.LONG())
                .repartition(2);
        assertAnInterruptCancels(() -> SparkColumn.LONGS.mapPartitions(shuffled, "value", values -> values.sum()));
    }

    @Test
    void anInterruptedCallerStartsNoJob() {
        int jobs = spark.dagScheduler().numTotalJobs();
        Thread.currentThread().interrupt();
        Throwable thrown =
                catchThrowable(() -> PSpark.evaluate(spark, endless().deferred().max()));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(thrown).isInstanceOf(CancellationException.class);
        assertThat(spark.dagScheduler().numTotalJobs()).isEqualTo(jobs);
    }

    @Test
    void aMatchOrAFailureEndsTheOtherTasks() {
        PLongArray all = PArray.range(0, Long.MAX_VALUE);
        assertThat(PSpark.evaluate(spark, all.deferred().anyMatch(x -> x == 5))).isTrue();
        assertThat(PSpark.evaluate(spark, all.deferred().allMatch(x -> x != 5))).isFalse();
        assertThat(PSpark.evaluate(spark, all.filter(x -> x == 5).deferred().findFirst()))
                .hasValue(5);
        assertThatThrownBy(() -> PSpark.evaluate(
                        spark, all.map(x -> 1 / (x - 5)).deferred().max()))
                .isInstanceOf(ArithmeticException.class);
        awaitNoTasks();
    }

    @Test
    void aMatchInALaterTaskIsFoundAndTheCallersSettingsStay() {
        PLongArray late = PArray.range(0, 100_000).filter(x -> x > 60_000);
        assertThat(PSpark.evaluate(spark, late.deferred().findFirst(), 8)).hasValue(60_001);
        assertThat(spark.getJobTags().isEmpty()).isTrue();
        assertThat(spark.getLocalProperty("spark.job.interruptOnCancel")).isNull();
    }

    private static PLongArray endless() {
        return PArray.range(0, Long.MAX_VALUE).map(x -> {
            endlessTaskStarted.countDown();
            return x;
        });
    }

    private static void assertAnInterruptCancels(Runnable call) throws InterruptedException {
        endlessTaskStarted = new CountDownLatch(1);
        AtomicReference<Throwable> thrown = new AtomicReference<>();
        AtomicBoolean flag = new AtomicBoolean();
        Thread caller = Thread.ofPlatform().start(() -> {
            thrown.set(catchThrowable(call::run));
            flag.set(Thread.currentThread().isInterrupted());
            endlessTaskStarted.countDown();
        });
        endlessTaskStarted.await();
        caller.interrupt();
        caller.join();
        assertThat(thrown.get()).isInstanceOf(CancellationException.class);
        assertThat(flag).isTrue();
        awaitNoTasks();
    }

    /** The two tasks of this job wait for each other, so it ends only when no other task holds a core. */
    private static void awaitNoTasks() {
        bothTasksStarted = new CountDownLatch(2);
        JavaSparkContext.fromSparkContext(spark).parallelize(List.of(1, 2), 2).foreach(_ -> {
            bothTasksStarted.countDown();
            bothTasksStarted.await();
        });
    }

    @Test
    void partitionsComeAsArraysAndCombineInOrder() {
        Dataset<Row> data = session.range(0, 6, 1, 3)
                .selectExpr(
                        "cast(id as smallint) as n",
                        "array_repeat(cast(id as float), cast(id % 3 as int)) as xs",
                        "array(array(id), array()) as deep");
        assertThat(SparkColumn.INTS.reducePartitions(data, "n", ns -> Arrays.toString(ns.toArray()), String::concat))
                .hasValue("[0, 1][2, 3][4, 5]");
        assertThat(SparkColumn.DOUBLES
                        .arrays()
                        .mapPartitions(
                                data,
                                "xs",
                                rows -> rows.mapToDouble(row -> row.sum()).toArray()))
                .containsExactly(new double[] {0, 1}, new double[] {4, 0}, new double[] {4, 10});
        assertThat(SparkColumn.LONGS
                        .arrays()
                        .arrays()
                        .mapPartitions(
                                data,
                                "deep",
                                rows -> rows.flatten().count() * 100
                                        + rows.flatten().flatten().sum()))
                .containsExactly(401L, 405L, 409L);
        assertThat(SparkColumn.FLOATS.mapPartitions(data.filter("n > 3"), "n", ns -> ns.sum()))
                .containsExactly(0.0, 0.0, 9.0);
        assertThat(SparkColumn.LONGS.reducePartitions(session.range(100_000), "id", ids -> ids.sum(), Long::sum))
                .hasValue(4_999_950_000L);
    }

    @Test
    void aNullIsNeverReadAsANumber() {
        Dataset<Row> data = session.range(0, 3, 1, 1).selectExpr("array(1, nullif(id, 2)) as xs");
        assertThatThrownBy(() -> SparkColumn.LONGS.arrays().mapPartitions(data, "xs", rows -> rows.count()))
                .hasRootCauseInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("column 'xs' has a null in row 2");
    }
}
