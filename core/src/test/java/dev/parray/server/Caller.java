package dev.parray.server;

import dev.parray.gang.work.Failures;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/**
 * A thread that sees each poll of its interrupt flag, from whichever thread. The library notices an interrupt only at a
 * poll, so interrupting at each poll in turn tries every moment that it can tell apart.
 */
final class Caller extends Thread {
    /** How a call ended, with a result or else a throwable, and whether it left the flag set. */
    record Ending(Object result, Throwable thrown, boolean flagged, long polls) {}

    private final Object lock = new Object();
    private final FutureTask<Void> task;
    private LongConsumer atPoll;
    private long polls;

    private Caller(Consumer<Caller> body) {
        task = new FutureTask<>(() -> body.accept(this), null);
    }

    /** Runs the body on a new caller, waits for it, and throws what it threw. */
    static void host(Consumer<Caller> body) throws InterruptedException {
        Caller caller = new Caller(body);
        caller.setDaemon(true);
        caller.start();
        try {
            caller.task.get();
        } catch (ExecutionException e) {
            throw Failures.rethrow(e.getCause());
        }
    }

    @Override
    public void run() {
        task.run();
    }

    @Override
    public boolean isInterrupted() {
        synchronized (lock) {
            if (atPoll != null) {
                atPoll.accept(++polls);
            }
        }
        return super.isInterrupted();
    }

    /** Makes a call, during which {@code listener} gets the number of each poll, from 1. Clears the flag afterwards. */
    Ending watch(Supplier<?> call, LongConsumer listener) {
        synchronized (lock) {
            polls = 0;
            atPoll = listener;
        }
        Object result = null;
        Throwable thrown = null;
        try {
            result = call.get();
        } catch (RuntimeException | Error e) {
            thrown = e;
        }
        synchronized (lock) {
            atPoll = null;
            return new Ending(result, thrown, Thread.interrupted(), polls);
        }
    }
}
