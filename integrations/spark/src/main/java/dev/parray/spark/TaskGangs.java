package dev.parray.spark;

import dev.parray.PContext;
import dev.parray.gang.Gang;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;

/** How pipelines behave as Spark tasks. */
final class TaskGangs {
    private TaskGangs() {}

    /** Inside a task: runs the body on as many threads as Spark gave the task whole cores, or one. */
    static <T> T onOwnCores(Supplier<T> body) {
        try (Gang gang = Gang.of(Math.max(1, TaskContext.get().cpuAmount().intValue()))) {
            return PContext.current().withGang(gang).call(body);
        }
    }
}
