package dev.parray.task;

import dev.parray.gang.work.Scope;
import dev.parray.gang.work.Tasks;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs independent expressions side by side on the gang of the current {@link dev.parray.PContext}.
 *
 * <p>Each method gives what evaluating the parts in order would give. The first failure in that order is thrown as it
 * is; later parts that have not started are skipped, and the pipelines and tasks inside those that have are cancelled.
 * No part is still running when a method returns or throws. An interrupt ends the call with
 * {@link java.util.concurrent.CancellationException} at the next fork, and leaves the flag set.
 *
 * <p>Parts may run on any thread, the caller's included, and one after another. So a part must not wait for another,
 * nor need the caller's locks or thread-locals. Once every thread has work, a fork costs little more than calling its
 * parts, so a recursion needs no cut-off.
 */
@SuppressWarnings("exports") // Users compile without the nullness annotations.
public final class Par {
    private Par() {}

    /**
     * Evaluates two expressions side by side, then combines their results on the calling thread. Constant overhead.
     *
     * {@snippet :
     * long fib(int n) {
     *     return n < 2 ? n : Par.both(() -> fib(n - 1), () -> fib(n - 2), Long::sum);
     * }
     * }
     */
    public static <A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object> R both(
            Supplier<A> first, Supplier<B> second, BiFunction<? super A, ? super B, ? extends R> combiner) {
        Objects.requireNonNull(first, "first");
        Objects.requireNonNull(second, "second");
        Objects.requireNonNull(combiner, "combiner");
        Scope scope = Scope.current();
        if (scope.isSaturated()) {
            return combiner.apply(first.get(), second.get());
        }
        return fork(scope, first, second, combiner);
    }

    /**
     * Evaluates the expressions side by side. The overhead is linear in their number.
     *
     * @return their results in order, as an unmodifiable list that may hold nulls; empty when there are no parts
     */
    public static <T extends @Nullable Object> List<T> all(List<? extends Supplier<? extends T>> parts) {
        Supplier<?>[] suppliers = checked(Objects.requireNonNull(parts, "parts").toArray(new Supplier<?>[0]));
        @Nullable Object[] results = new Object[suppliers.length];
        new Tasks(Scope.current(), suppliers.length, 1) {
            @Override
            protected void run(int part) {
                results[part] = suppliers[part].get();
            }
        }.shareIfWanted();
        @SuppressWarnings("unchecked") // Each element came from a supplier of T.
        List<T> list = (List<T>) Arrays.asList(results);
        return Collections.unmodifiableList(list);
    }

    /** Runs the statements side by side. The overhead is linear in their number; with none, nothing happens. */
    public static void run(Runnable... parts) {
        Runnable[] statements = checked(Objects.requireNonNull(parts, "parts").clone());
        new Tasks(Scope.current(), statements.length, 1) {
            @Override
            protected void run(int part) {
                statements[part].run();
            }
        }.shareIfWanted();
    }

    /** Starts a parallel {@code if}, in constant time. Nothing runs until {@link Choice#otherwise}. */
    public static <T extends @Nullable Object> Choice<T> when(BooleanSupplier condition, Supplier<? extends T> body) {
        return new Choice<>(null, condition, body);
    }

    /** Apart from {@link #both}, so that what the JIT inlines into a recursion is small. */
    private static <A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object> R fork(
            Scope scope,
            Supplier<A> first,
            Supplier<B> second,
            BiFunction<? super A, ? super B, ? extends R> combiner) {
        if (!scope.wantsTasks()) {
            scope.checkCancelled();
            return combiner.apply(first.get(), second.get());
        }
        Both<A, B> both = new Both<>(scope, first, second);
        both.share();
        return combiner.apply(both.firstResult, both.secondResult);
    }

    private static <P> P[] checked(P[] parts) {
        for (int index = 0; index < parts.length; index++) {
            if (parts[index] == null) {
                throw new NullPointerException("Part " + index + " is null");
            }
        }
        return parts;
    }

    @SuppressWarnings("NullAway.Init") // The results are read only after both parts have set them.
    private static final class Both<A extends @Nullable Object, B extends @Nullable Object> extends Tasks {
        private final Supplier<A> first;
        private final Supplier<B> second;
        private A firstResult;
        private B secondResult;

        Both(Scope scope, Supplier<A> first, Supplier<B> second) {
            super(scope, 2, 1);
            this.first = first;
            this.second = second;
        }

        @Override
        protected void run(int part) {
            if (part == 0) {
                firstResult = first.get();
            } else {
                secondResult = second.get();
            }
        }
    }
}
