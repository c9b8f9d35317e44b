package dev.parray.benchmarks.tasks;

import dev.parray.benchmarks.harness.Case;
import dev.parray.benchmarks.harness.Peer;
import dev.parray.benchmarks.harness.Suite;
import dev.parray.benchmarks.harness.Trial;
import dev.parray.examples.tasks.Fibonacci;
import dev.parray.task.Par;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;

/** {@code Par.both} beside {@code ForkJoinPool}, from a fork at every call to a few long tasks of unequal length. */
public final class TasksSuite implements Suite {
    /** A few hundred forks a second are slow to get hot, and until then the compiler takes a processor. */
    static final Peer PARRAY = Peer.PARRAY.warmingUp(3500);

    private static final Peer POOL = Peer.rival("ForkJoinPool").warmingUp(2000);
    private static final Peer ONE_THREAD = Peer.reference("One thread").warmingUp(200);

    /** About a tenth of a millisecond. */
    private static final int STEPS_PER_LEAF = 100_000;

    /** How a recursion adds the results of two branches. */
    private interface Fork {
        long sum(LongSupplier first, LongSupplier second);
    }

    @Override
    public List<Case> cases() {
        return List.of(
                Case.of("Fibonacci, a fork at every call", TasksSuite::fibonacci)
                        .at(30),
                Case.of("coarse: halves, down to 0.1 ms", n -> tree(fork -> split(fork, 0, n, 2)))
                        .at(128),
                Case.of("lopsided: a tenth and the rest", n -> tree(fork -> split(fork, 0, n, 10)))
                        .at(128),
                Case.of("lopsided: a list of 0.1 ms tasks", n -> tree(fork -> list(fork, n)))
                        .at(128));
    }

    private static Trial fibonacci(int n) {
        return new Trial().add(PARRAY, () -> Fibonacci.of(n)).add(POOL, () -> Pool.fibonacci(n));
    }

    private static Trial tree(ToLongFunction<Fork> recursion) {
        Fork onGang = (first, second) -> Par.both(first::getAsLong, second::getAsLong, Long::sum);
        Fork inOrder = (first, second) -> first.getAsLong() + second.getAsLong();
        return new Trial()
                .add(PARRAY, () -> recursion.applyAsLong(onGang))
                .add(
                        POOL,
                        () -> Pool.THREADS
                                .invoke(Pool.task(() -> recursion.applyAsLong(Pool::both)))
                                .longValue())
                .add(ONE_THREAD, () -> recursion.applyAsLong(inOrder));
    }

    private static long split(Fork fork, int from, int to, int parts) {
        if (to - from == 1) {
            return leaf(from);
        }
        int middle = from + Math.max(1, (to - from) / parts);
        return fork.sum(() -> split(fork, from, middle, parts), () -> split(fork, middle, to, parts));
    }

    private static long list(Fork fork, int length) {
        return length == 0 ? 0 : fork.sum(() -> list(fork, length - 1), () -> leaf(length));
    }

    /** Each step needs the one before, so the time depends on neither memory nor the compiler's mood. */
    private static long leaf(int seed) {
        long state = seed + 1L;
        for (int step = 0; step < STEPS_PER_LEAF; step++) {
            state = (state ^ (state >>> 29)) * 0x9E3779B97F4A7C15L;
        }
        return state;
    }
}
