package dev.parray.task;

import dev.parray.gang.work.Failures;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Statements over write-once values, run side by side as far as their data allows. No edge is declared: a statement's
 * parents are the {@link Value}s of this flow that its lambda captures.
 *
 * {@snippet :
 * Dataflow flow = new Dataflow();
 * Value<Long> a = flow.let("a", () -> compute1());
 * Value<Long> b = flow.let("b", () -> compute2());
 * Value<Long> c = flow.let("c", () -> a.get() + b.get());
 * flow.run();
 * }
 *
 * <p>A value that is reached through a field, an array or a list is not an edge, but reading it is still right: see
 * {@link Value#get}. A flow is safe to share between threads, and a statement may add further statements.
 */
@SuppressWarnings("exports") // Users compile without the nullness annotations.
public final class Dataflow {
    /** In the order of their statements. Guarded by itself. */
    private final List<Value<?>> values = new ArrayList<>();

    /** Every statement before this position has finished without failing. Guarded by {@link #values}. */
    private int succeeded;

    /** Makes a flow with no statements. */
    public Dataflow() {}

    /**
     * Adds a statement, which does not run yet. Takes time proportional to what the lambda captures.
     *
     * @param name for {@link #toDot} and error messages; any text, and it need not be unique
     */
    public <T extends @Nullable Object> Value<T> let(String name, Statement<? extends T> statement) {
        return add(name, statement);
    }

    /**
     * As {@link #let(String, Statement)}, for a supplier that already exists. In a named module, its captured values
     * are edges only if its package is open to this library.
     */
    @SuppressWarnings("overloads") // A lambda takes the more specific overload, and both mean the same.
    public <T extends @Nullable Object> Value<T> let(String name, Supplier<? extends T> statement) {
        return add(name, statement);
    }

    private <T extends @Nullable Object> Value<T> add(String name, Supplier<? extends T> statement) {
        Objects.requireNonNull(name, "name");
        Value<?>[] parents = Captures.of(Objects.requireNonNull(statement, "statement"), this);
        synchronized (values) {
            Value<T> value = new Value<>(this, values.size(), name, statement, parents);
            values.add(value);
            return value;
        }
    }

    /**
     * Runs every statement that has not run, each as soon as its parents have finished, and returns when all have.
     * The overhead is linear in statements plus edges, and the stack does not grow with them. An empty flow does
     * nothing.
     *
     * <p>A failure skips the statements that depend on it; all others still run. Then the failure of the earliest
     * statement is thrown as it is, now and by every later call.
     *
     * @throws IllegalStateException if statements read each other in a cycle; the message names them
     * @throws java.util.concurrent.CancellationException if the thread is interrupted; a later call does the rest
     */
    public void run() {
        int first;
        synchronized (values) {
            first = succeeded;
        }
        Throwable failure = null;
        for (Value<?>[] round = from(first); round.length > 0; round = from(first)) {
            Reads.whileReading(round, new Schedule(round)::run);
            for (int index = 0; failure == null && index < round.length; index++) {
                failure = round[index].failure();
            }
            first += round.length;
        }
        if (failure != null) {
            throw Failures.rethrow(Failures.continueTrace(failure));
        }
        synchronized (values) {
            succeeded = Math.max(succeeded, first);
        }
    }

    /**
     * Returns the graph in Graphviz's language: a node for each statement, and an edge from each captured value. Runs
     * nothing, gives the same text before and after {@link #run}, and takes linear time. An empty flow is an empty graph.
     */
    public String toDot() {
        return Dot.of(from(0));
    }

    private Value<?>[] from(int first) {
        synchronized (values) {
            Value<?>[] rest = new Value<?>[values.size() - first];
            for (int index = 0; index < rest.length; index++) {
                rest[index] = values.get(first + index);
            }
            return rest;
        }
    }
}
