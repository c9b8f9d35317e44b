package dev.parray.spark;

import dev.parray.Deferred;
import dev.parray.Split;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/**
 * Runs a deferred reduction as one Spark job, with the very bits of a local run.
 *
 * {@snippet :
 * double mean = PSpark.evaluate(spark.sparkContext(), PArray.randomDoubles(1L << 40, 7).deferred().average())
 *         .orElseThrow();
 * }
 */
public final class PSpark {
    private static final int PARTS_PER_CORE = 2;

    private PSpark() {}

    /** As {@link #evaluate(SparkContext, Deferred, int)}, with two parts for each core of the default parallelism. */
    public static <T> T evaluate(SparkContext spark, Deferred<T> result) {
        return evaluate(spark, result, PARTS_PER_CORE * spark.defaultParallelism());
    }

    /**
     * Evaluates a result in about {@code parts} tasks, and returns the value, which it then keeps. The work is that of a
     * local run, and the pipeline and its captures are broadcast once. No job starts for an empty array, or for a result
     * that is already known. If a function throws, the caller gets a copy of the exception at the lowest position. A
     * failure, or the match that ends a search, cancels the tasks of later positions.
     *
     * @throws CancellationException if the calling thread is interrupted; the job is cancelled and the flag stays set
     * @throws IllegalArgumentException before any job starts, for the causes that {@link Split#of} lists
     */
    public static <T> T evaluate(SparkContext spark, Deferred<T> result, int parts) {
        if (result.isEvaluated()) {
            return result.get();
        }
        Split<T> split = Split.of(result, parts);
        return split.parts() == 0
                ? split.merge(List.of())
                : Driver.call(spark, () -> run(JavaSparkContext.fromSparkContext(spark), split));
    }

    private static <T> T run(JavaSparkContext spark, Split<T> split) {
        List<Integer> parts = IntStream.range(0, split.parts()).boxed().toList();
        Broadcast<Split.Work> work = spark.broadcast(split.work());
        try {
            return split.merge(Driver.start(spark.parallelize(parts, parts.size())
                    .map(part -> TaskGangs.onOwnCores(() -> work.value().run(part)))));
        } finally {
            destroy(work);
        }
    }

    /** Spark waits for a reply here, which it cannot do while the thread's interrupt flag is set. */
    private static void destroy(Broadcast<?> broadcast) {
        boolean interrupted = Thread.interrupted();
        try {
            broadcast.destroy();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
