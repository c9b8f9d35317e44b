package dev.parray.benchmarks.tasks;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.RecursiveTask;
import java.util.function.LongSupplier;

/** The rivals' threads: one for each processor, as the gang has. They start on first use. */
final class Pool {
    static final ForkJoinPool THREADS = new ForkJoinPool();

    private Pool() {}

    static long fibonacci(int n) {
        FibonacciTask task = new FibonacciTask(n);
        THREADS.invoke(task);
        return task.result;
    }

    /** Adds two results, of which the second is forked. */
    static long both(LongSupplier first, LongSupplier second) {
        RecursiveTask<Long> forked = task(second);
        forked.fork();
        return first.getAsLong() + forked.join();
    }

    static RecursiveTask<Long> task(LongSupplier body) {
        return new RecursiveTask<>() {
            private static final long serialVersionUID = 1;

            @Override
            protected Long compute() {
                return body.getAsLong();
            }
        };
    }

    /** The pool's best form: one task object for each fork, no boxing, and the other branch called directly. */
    private static final class FibonacciTask extends RecursiveAction {
        private static final long serialVersionUID = 1;
        private final int n;
        private long result;

        FibonacciTask(int n) {
            this.n = n;
        }

        @Override
        protected void compute() {
            result = of(n);
        }

        private static long of(int n) {
            if (n < 2) {
                return n;
            }
            FibonacciTask forked = new FibonacciTask(n - 2);
            forked.fork();
            long first = of(n - 1);
            forked.join();
            return first + forked.result;
        }
    }
}
