package dev.parray;

import dev.parray.function.PDoubleBinaryOperator;
import dev.parray.function.PDoublePredicate;
import dev.parray.function.PObjDoubleConsumer;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Total;
import java.util.DoubleSummaryStatistics;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** The reductions of a {@link PDoubleArray}, described but not yet evaluated. Each method takes constant time. */
public final class DeferredDoubles extends DeferredNumbers {
    private final PDoubleArray array;

    DeferredDoubles(PDoubleArray array) {
        super(array.node);
        this.array = array;
    }

    /** Defers {@link PDoubleArray#sum}. */
    public Deferred<Double> sum() {
        return Deferred.of(Kind.SUM, node, Total::asDouble);
    }

    /** Defers {@link PDoubleArray#min}. */
    public Deferred<OptionalDouble> min() {
        return Deferred.of(Kind.MIN, node, Results::optionalDouble);
    }

    /** Defers {@link PDoubleArray#max}. */
    public Deferred<OptionalDouble> max() {
        return Deferred.of(Kind.MAX, node, Results::optionalDouble);
    }

    /** Defers {@link PDoubleArray#findFirst}. */
    public Deferred<OptionalDouble> findFirst() {
        return Deferred.of(Kind.FIRST, node, Results::optionalDouble);
    }

    /** Defers {@link PDoubleArray#summaryStatistics}. */
    public Deferred<DoubleSummaryStatistics> summaryStatistics() {
        return new Deferred<>(Reductions.statistics(node), Statistics::ofDoubles);
    }

    /** Defers {@link PDoubleArray#reduce}. */
    public Deferred<Double> reduce(double initial, PDoubleBinaryOperator operator) {
        return Deferred.of(array.reduction(initial, operator), Total::asDouble);
    }

    /** Defers {@link PDoubleArray#collect}. */
    public <R> Deferred<R> collect(Supplier<R> supplier, PObjDoubleConsumer<R> accumulator, BiConsumer<R, R> combiner) {
        return Deferred.of(array.collection(supplier, accumulator, combiner), Results::object);
    }

    /** Defers {@link PDoubleArray#anyMatch}. */
    public Deferred<Boolean> anyMatch(PDoublePredicate predicate) {
        return Deferred.of(Kind.FIRST, array.accepted(predicate), total -> !total.isEmpty());
    }

    /** Defers {@link PDoubleArray#allMatch}. */
    public Deferred<Boolean> allMatch(PDoublePredicate predicate) {
        return Deferred.of(Kind.FIRST, array.rejected(predicate), Total::isEmpty);
    }

    /** Defers {@link PDoubleArray#noneMatch}. */
    public Deferred<Boolean> noneMatch(PDoublePredicate predicate) {
        return Deferred.of(Kind.FIRST, array.accepted(predicate), Total::isEmpty);
    }
}
