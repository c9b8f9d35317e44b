package dev.parray;

import dev.parray.fusion.exec.Terminals;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Total;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The result of a reduction that need not have run yet. {@link PArray#evaluate} computes several in one pass.
 *
 * <p>Threads may share one. None waits for another, so two that ask at once may both evaluate it; all get the value
 * that was ready first. After a failure there is no value, and the next request evaluates again.
 *
 * @param <T> the type of the result
 */
public final class Deferred<T> {
    final Node[] reductions;
    private final Function<Total[], T> finish;
    private final AtomicReference<@Nullable Kept<T>> kept = new AtomicReference<>();

    /** Tells a null result from no result. */
    private record Kept<T>(T value) {}

    Deferred(Node[] reductions, Function<Total[], T> finish) {
        this.reductions = reductions;
        this.finish = finish;
    }

    static <T> Deferred<T> of(Node reduction, Function<Total, T> finish) {
        return new Deferred<>(new Node[] {reduction}, totals -> finish.apply(totals[0]));
    }

    static <T> Deferred<T> of(Kind reduction, Node input, Function<Total, T> finish) {
        return of(Reductions.of(reduction, input), finish);
    }

    /** Returns the result, evaluating it if that has not happened yet. From then on it takes constant time. */
    public T get() {
        if (!isEvaluated()) {
            keep(Terminals.evaluateAll(reductions));
        }
        return Objects.requireNonNull(kept.get()).value();
    }

    /** Returns whether the result has been computed. */
    public boolean isEvaluated() {
        return kept.get() != null;
    }

    /** Returns the plan of evaluating this result alone. Evaluates nothing. */
    public Plan explain() {
        return new Plan(reductions);
    }

    /** Returns the value if there is one. Evaluates nothing. */
    @Override
    public String toString() {
        Kept<T> result = kept.get();
        return "Deferred[" + (result == null ? "not evaluated" : result.value()) + "]";
    }

    static void evaluate(Deferred<?>[] results) {
        Set<Deferred<?>> pending = distinct(results);
        pending.removeIf(Deferred::isEvaluated);
        if (pending.isEmpty()) {
            return;
        }
        Total[] totals = Terminals.evaluateAll(reductionsOf(pending));
        int next = 0;
        for (Deferred<?> result : pending) {
            result.keep(Arrays.copyOfRange(totals, next, next + result.reductions.length));
            next += result.reductions.length;
        }
    }

    static Plan explain(Deferred<?>[] results) {
        if (Objects.requireNonNull(results, "results").length == 0) {
            throw new IllegalArgumentException("there are no results to explain");
        }
        return new Plan(reductionsOf(distinct(results)));
    }

    void keep(Total[] totals) {
        kept.compareAndSet(null, new Kept<>(finish.apply(totals)));
    }

    private static Set<Deferred<?>> distinct(Deferred<?>[] results) {
        Set<Deferred<?>> distinct = new LinkedHashSet<>();
        for (Deferred<?> result : Objects.requireNonNull(results, "results")) {
            distinct.add(Objects.requireNonNull(result, "a deferred result is null"));
        }
        return distinct;
    }

    private static Node[] reductionsOf(Set<Deferred<?>> results) {
        List<Node> nodes = new ArrayList<>();
        for (Deferred<?> result : results) {
            Collections.addAll(nodes, result.reductions);
        }
        return nodes.toArray(new Node[0]);
    }
}
