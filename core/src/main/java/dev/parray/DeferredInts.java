package dev.parray;

import dev.parray.function.PIntBinaryOperator;
import dev.parray.function.PIntPredicate;
import dev.parray.function.PObjIntConsumer;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Total;
import java.util.IntSummaryStatistics;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** The reductions of a {@link PIntArray}, described but not yet evaluated. Each method takes constant time. */
public final class DeferredInts extends DeferredNumbers {
    private final PIntArray array;

    DeferredInts(PIntArray array) {
        super(array.node);
        this.array = array;
    }

    /** Defers {@link PIntArray#sum}. */
    public Deferred<Long> sum() {
        return Deferred.of(Kind.SUM, node, Total::exactSum);
    }

    /** Defers {@link PIntArray#min}. */
    public Deferred<OptionalInt> min() {
        return Deferred.of(Kind.MIN, node, Results::optionalInt);
    }

    /** Defers {@link PIntArray#max}. */
    public Deferred<OptionalInt> max() {
        return Deferred.of(Kind.MAX, node, Results::optionalInt);
    }

    /** Defers {@link PIntArray#findFirst}. */
    public Deferred<OptionalInt> findFirst() {
        return Deferred.of(Kind.FIRST, node, Results::optionalInt);
    }

    /** Defers {@link PIntArray#summaryStatistics}. */
    public Deferred<IntSummaryStatistics> summaryStatistics() {
        return new Deferred<>(Reductions.statistics(node), Statistics::ofInts);
    }

    /** Defers {@link PIntArray#reduce}. */
    public Deferred<Integer> reduce(int initial, PIntBinaryOperator operator) {
        return Deferred.of(array.reduction(initial, operator), Total::asInt);
    }

    /** Defers {@link PIntArray#collect}. */
    public <R> Deferred<R> collect(Supplier<R> supplier, PObjIntConsumer<R> accumulator, BiConsumer<R, R> combiner) {
        return Deferred.of(array.collection(supplier, accumulator, combiner), Results::object);
    }

    /** Defers {@link PIntArray#anyMatch}. */
    public Deferred<Boolean> anyMatch(PIntPredicate predicate) {
        return Deferred.of(Kind.FIRST, array.accepted(predicate), total -> !total.isEmpty());
    }

    /** Defers {@link PIntArray#allMatch}. */
    public Deferred<Boolean> allMatch(PIntPredicate predicate) {
        return Deferred.of(Kind.FIRST, array.rejected(predicate), Total::isEmpty);
    }

    /** Defers {@link PIntArray#noneMatch}. */
    public Deferred<Boolean> noneMatch(PIntPredicate predicate) {
        return Deferred.of(Kind.FIRST, array.accepted(predicate), Total::isEmpty);
    }
}
