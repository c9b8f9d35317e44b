package dev.parray.task;

import dev.parray.gang.work.Failures;
import dev.parray.gang.work.Scope;
import java.lang.invoke.ConstantBootstraps;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The write-once result of a {@link Dataflow} statement. Safe to share between threads.
 *
 * @param <T> the type of the result
 */
@SuppressWarnings("exports") // Users compile without the nullness annotations.
public final class Value<T extends @Nullable Object> {
    private static final int UNSTARTED = 0;
    private static final int RUNNING = 1;
    private static final int FINISHED = 2;

    private static final long SHORTEST_PAUSE_NANOS = 20_000;
    private static final long LONGEST_PAUSE_NANOS = 10_000_000;

    private static final VarHandle STATE =
            ConstantBootstraps.fieldVarHandle(MethodHandles.lookup(), "state", VarHandle.class, Value.class, int.class);

    final Dataflow flow;
    final int position;

    /** The captured values of the same flow, all at lower positions. */
    final Value<?>[] parents;

    private final String name;

    /** Dropped once it has run, with whatever it captured. */
    private @Nullable Supplier<? extends T> statement;

    /** The write of {@code FINISHED} publishes the next two fields. */
    private volatile int state;

    private @Nullable T result;
    private @Nullable Throwable failure;

    Value(Dataflow flow, int position, String name, Supplier<? extends T> statement, Value<?>[] parents) {
        this.flow = flow;
        this.position = position;
        this.name = name;
        this.statement = statement;
        this.parents = parents;
    }

    /**
     * Returns the result, in constant time once the statement has finished. If it has not started, it runs now on this
     * thread, after its unfinished ancestors; if it is running elsewhere, this waits for it.
     *
     * <p>If the statement failed, or was skipped because an ancestor did, that very exception is thrown.
     *
     * @throws IllegalStateException if the statement is itself waiting for this read; the message names the cycle
     */
    @SuppressWarnings("NullAway") // The result is null only if the statement gave null, which T then allows.
    public T get() {
        if (state != FINISHED) {
            Reads.demand(this);
        }
        if (failure != null) {
            throw Failures.rethrow(Failures.continueTrace(failure));
        }
        return result;
    }

    /** Returns the name that the statement was given. */
    public String name() {
        return name;
    }

    /** Returns whether {@link #get} would return or throw at once. */
    public boolean isDone() {
        return state == FINISHED;
    }

    @Override
    public String toString() {
        return name;
    }

    @Nullable
    Throwable failure() {
        return failure;
    }

    /** Runs the statement, whose parents must have finished, or waits for the thread that does. */
    void finish(Scope scope) {
        long waitingSince = 0;
        while (state != FINISHED) {
            scope.checkCancelled();
            if (state == UNSTARTED && STATE.compareAndSet(this, UNSTARTED, RUNNING)) {
                // Every way out sets the state without a call, for which there may be no stack.
                int outcome = FINISHED;
                try {
                    evaluate(scope);
                } catch (CancellationException stopped) {
                    // If the reader was cancelled, rather than the statement at fault, the next reader starts it anew.
                    outcome = UNSTARTED;
                    scope.checkCancelled();
                    outcome = FINISHED;
                    failure = stopped;
                } catch (Throwable thrown) {
                    failure = thrown;
                } finally {
                    if (outcome == FINISHED) {
                        statement = null;
                    }
                    state = outcome;
                }
            } else if (waitingSince == 0) {
                waitingSince = System.nanoTime();
            } else {
                pause(System.nanoTime() - waitingSince);
            }
        }
    }

    private void evaluate(Scope scope) {
        for (Value<?> parent : parents) {
            if (parent.failure != null) {
                failure = parent.failure;
                return;
            }
        }
        result = scope.callAs(this, Objects.requireNonNull(statement));
    }

    /** A waiter has to poll for cancellation anyway, so it polls for the result too, a sixteenth late at most. */
    private void pause(long waitedNanos) {
        if (waitedNanos < SHORTEST_PAUSE_NANOS) {
            Thread.onSpinWait();
        } else {
            LockSupport.parkNanos(this, Math.min(waitedNanos / 16, LONGEST_PAUSE_NANOS));
        }
    }
}
