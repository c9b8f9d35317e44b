package dev.parray.server;

import static dev.parray.Threads.await;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** Slow or waiting elements that leave the processor free, so that a test can count threads on a machine of any size. */
final class Elements {
    private Elements() {}

    static void work(int millis) {
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        while (System.nanoTime() - end < 0) {
            LockSupport.parkNanos(end - System.nanoTime());
        }
    }

    /** Gives {@code pipeline} an action for each element, which waits until so many threads have come. Returns them. */
    static Set<Thread> meet(int wanted, Consumer<IntConsumer> pipeline) {
        return meetAfter(0, wanted, pipeline);
    }

    /** The same, but the first {@code slow} elements only take long, so that a caller on its own asks for help. */
    static Set<Thread> meetAfter(int slow, int wanted, Consumer<IntConsumer> pipeline) {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        pipeline.accept(index -> {
            threads.add(Thread.currentThread());
            if (index < slow) {
                work(2);
            } else {
                await(() -> threads.size() >= wanted);
            }
        });
        return threads;
    }
}
