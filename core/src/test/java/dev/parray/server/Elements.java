package dev.parray.server;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** Slow elements that leave the processor free, so that a test can count threads on a machine of any size. */
final class Elements {
    private Elements() {}

    static void work(int millis) {
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        while (System.nanoTime() - end < 0) {
            LockSupport.parkNanos(end - System.nanoTime());
        }
    }

    /** Gives {@code pipeline} an action of the given length to call for each element, and counts who ran it. */
    static int threadsUsedBy(int millis, Consumer<IntConsumer> pipeline) {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        pipeline.accept(_ -> {
            threads.add(Thread.currentThread());
            work(millis);
        });
        return threads.size();
    }
}
