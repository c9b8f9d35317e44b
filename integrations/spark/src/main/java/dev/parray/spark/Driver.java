package dev.parray.spark;

import java.io.Serializable;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import scala.Function1;
import scala.collection.Iterator;
import scala.concurrent.ExecutionContext;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.BoxedUnit;
import scala.util.Failure;
import scala.util.Success;
import scala.util.Try;

/** How the caller starts Spark jobs, waits for them and ends them. */
final class Driver {
    private static final String INTERRUPT_ON_CANCEL = "spark.job.interruptOnCancel";

    private Driver() {}

    /** Runs a body that starts jobs. However it ends, those that are still running are cancelled. */
    static <T> T call(SparkContext spark, Supplier<T> body) {
        if (Thread.currentThread().isInterrupted()) {
            throw interrupted();
        }
        String tag = "parray-" + UUID.randomUUID();
        String before = spark.getLocalProperty(INTERRUPT_ON_CANCEL);
        // A pipeline stops on an interrupt, which Spark sends to a cancelled task only if asked to.
        spark.setLocalProperty(INTERRUPT_ON_CANCEL, "true");
        spark.addJobTag(tag);
        try {
            return body.get();
        } catch (Exception failure) {
            // Spark is written in Scala, and throws this checked exception without declaring it.
            if (failure instanceof InterruptedException) {
                throw interrupted();
            }
            throw failure;
        } finally {
            spark.removeJobTag(tag);
            spark.setLocalProperty(INTERRUPT_ON_CANCEL, before);
            if (!spark.isStopped()) {
                spark.cancelJobsWithTag(tag, "because its caller no longer needs it");
            }
        }
    }

    /**
     * Starts a job on partitions of one element each. The function waits for a partition's element, or throws Spark's
     * exception if the job fails first.
     */
    static <T> IntFunction<T> start(JavaRDD<T> elements) {
        int count = elements.getNumPartitions();
        List<Object> partitions =
                IntStream.range(0, count).<Object>mapToObj(Integer::valueOf).toList();
        List<CompletableFuture<Try<T>>> outcomes =
                Stream.generate(CompletableFuture<Try<T>>::new).limit(count).toList();
        elements.context()
                .submitJob(
                        elements.rdd(),
                        (Function1<Iterator<T>, T> & Serializable) Iterator::next,
                        CollectionConverters.asScala(partitions).toList(),
                        (partition, element) -> {
                            outcomes.get((Integer) partition).complete(new Success<>(element));
                            return BoxedUnit.UNIT;
                        },
                        () -> BoxedUnit.UNIT)
                .onComplete(
                        job -> {
                            if (job instanceof Failure<?> failure) {
                                outcomes.forEach(outcome -> outcome.complete(new Failure<>(failure.exception())));
                            }
                            return BoxedUnit.UNIT;
                        },
                        ExecutionContext.fromExecutor(Runnable::run));
        return partition -> await(outcomes.get(partition)).get();
    }

    private static <T> T await(CompletableFuture<T> future) {
        try {
            return future.get();
        } catch (InterruptedException _) {
            throw interrupted();
        } catch (ExecutionException impossible) {
            throw new AssertionError("failures come as values", impossible);
        }
    }

    /** As after an interrupted local pipeline, the flag is set. */
    private static CancellationException interrupted() {
        Thread.currentThread().interrupt();
        return new CancellationException("The calling thread was interrupted");
    }
}
