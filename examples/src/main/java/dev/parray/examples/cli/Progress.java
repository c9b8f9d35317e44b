package dev.parray.examples.cli;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** Says at intervals that a program is still running, and how far it has come. A short run prints nothing. */
final class Progress {
    static final Duration INTERVAL = Duration.ofSeconds(3);

    private volatile String unit = "";
    private volatile int reached;

    IntConsumer counting(String newUnit) {
        unit = newUnit;
        return count -> reached = count;
    }

    void reportDuring(Runnable work, Duration interval, Consumer<String> report) {
        long start = System.nanoTime();
        try (ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor()) {
            Future<?> _ = timer.scheduleWithFixedDelay(
                    () -> report.accept(state(start)), interval.toMillis(), interval.toMillis(), TimeUnit.MILLISECONDS);
            work.run();
        }
    }

    private String state(long start) {
        long seconds = Duration.ofNanos(System.nanoTime() - start).toSeconds();
        return (reached == 0 ? "working" : "at " + unit + " " + reached) + " after " + seconds + " s";
    }
}
