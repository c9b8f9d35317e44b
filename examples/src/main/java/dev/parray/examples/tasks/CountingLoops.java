package dev.parray.examples.tasks;

import dev.parray.task.Dataflow;
import dev.parray.task.Value;

/** Two independent loops and the statement that adds their results. The flow finds that the loops can overlap. */
public final class CountingLoops {
    private CountingLoops() {}

    /** Adds the three statements to {@code flow}, and returns the last. */
    public static Value<Long> addTo(Dataflow flow, long limit) {
        Value<Long> threes = flow.let("threes", () -> countMultiples(3, limit));
        Value<Long> fives = flow.let("fives", () -> countMultiples(5, limit));
        return flow.let("total", () -> threes.get() + fives.get());
    }

    private static long countMultiples(int factor, long limit) {
        long count = 0;
        for (long number = 1; number <= limit; number++) {
            if (number % factor == 0) {
                count++;
            }
        }
        return count;
    }
}
