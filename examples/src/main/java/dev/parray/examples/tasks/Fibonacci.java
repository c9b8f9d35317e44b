package dev.parray.examples.tasks;

import dev.parray.task.Par;

/** The doubly recursive definition, forking at every call with no cut-off. */
public final class Fibonacci {
    private Fibonacci() {}

    public static long of(int n) {
        return n < 2 ? n : Par.both(() -> of(n - 1), () -> of(n - 2), Long::sum);
    }
}
