package dev.parray.task;

import dev.parray.gang.work.Scope;
import dev.parray.gang.work.Tasks;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A parallel {@code if}, begun by {@link Par#when}: the conditions run side by side, and then the body of the first
 * true one runs on the calling thread. A choice is immutable, and may be extended and evaluated any number of times.
 *
 * <p>A condition may run although an earlier one is true. Its result and its failure are then discarded and the
 * pipelines and tasks inside it are cancelled, but it must terminate.
 *
 * @param <T> the type of the result
 */
@SuppressWarnings("exports") // Users compile without the nullness annotations.
public final class Choice<T extends @Nullable Object> {
    private final @Nullable Choice<T> earlier;
    private final BooleanSupplier condition;
    private final Supplier<? extends T> body;
    private final int position;

    Choice(@Nullable Choice<T> earlier, BooleanSupplier condition, Supplier<? extends T> body) {
        this.earlier = earlier;
        this.condition = Objects.requireNonNull(condition, "condition");
        this.body = Objects.requireNonNull(body, "body");
        this.position = earlier == null ? 0 : earlier.position + 1;
    }

    /** Returns this choice with an {@code else if} added, in constant time. */
    public Choice<T> when(BooleanSupplier condition, Supplier<? extends T> body) {
        return new Choice<>(this, condition, body);
    }

    /**
     * Evaluates the choice, with an overhead linear in the number of conditions. A failure of a condition is thrown
     * as it is if all the conditions before it are false.
     *
     * @return the result of the first true condition's body, or of {@code fallback} if none is true
     */
    public T otherwise(Supplier<? extends T> fallback) {
        Objects.requireNonNull(fallback, "fallback");
        BooleanSupplier[] conditions = new BooleanSupplier[position + 1];
        for (Choice<T> branch = this; branch != null; branch = branch.earlier) {
            conditions[branch.position] = branch.condition;
        }
        boolean[] holds = evaluate(conditions);
        Supplier<? extends T> chosen = fallback;
        for (Choice<T> branch = this; branch != null; branch = branch.earlier) {
            if (holds[branch.position]) {
                chosen = branch.body;
            }
        }
        return chosen.get();
    }

    /** Right up to the first true condition; after it, false may also mean that the condition did not run. */
    private static boolean[] evaluate(BooleanSupplier[] conditions) {
        boolean[] holds = new boolean[conditions.length];
        new Tasks(Scope.current(), conditions.length, 1) {
            @Override
            protected boolean inOrder() {
                return true;
            }

            @Override
            protected void run(int branch) {
                if (conditions[branch].getAsBoolean()) {
                    holds[branch] = true;
                    stopAfter(branch);
                }
            }
        }.shareIfWanted();
        return holds;
    }
}
