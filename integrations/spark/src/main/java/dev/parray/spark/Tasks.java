package dev.parray.spark;

import dev.parray.PContext;
import dev.parray.gang.Gang;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;

/** How pipelines behave as Spark tasks. */
final class Tasks {
    private static final String INTERRUPT_ON_CANCEL = "spark.job.interruptOnCancel";

    private Tasks() {}

    /** Inside a task: runs the body on as many threads as Spark gave the task whole cores, or one. */
    static <T> T onOwnCores(Supplier<T> body) {
        try (Gang gang = Gang.of(Math.max(1, TaskContext.get().cpuAmount().intValue()))) {
            return PContext.current().withGang(gang).call(body);
        }
    }

    /** Runs the job. A pipeline stops on an interrupt, which Spark sends to a cancelled task only if asked to. */
    static <T> List<T> collect(JavaRDD<T> results) {
        SparkContext spark = results.context();
        String before = spark.getLocalProperty(INTERRUPT_ON_CANCEL);
        spark.setLocalProperty(INTERRUPT_ON_CANCEL, "true");
        try {
            return results.collect();
        } finally {
            spark.setLocalProperty(INTERRUPT_ON_CANCEL, before);
        }
    }
}
