package dev.parray;

import dev.parray.function.PFloatBinaryOperator;
import dev.parray.function.PFloatPredicate;
import dev.parray.function.PObjFloatConsumer;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Total;
import java.util.DoubleSummaryStatistics;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** The reductions of a {@link PFloatArray}, described but not yet evaluated. Each method takes constant time. */
public final class DeferredFloats extends DeferredNumbers {
    private final PFloatArray array;

    DeferredFloats(PFloatArray array) {
        super(array.node);
        this.array = array;
    }

    /** Defers {@link PFloatArray#sum}. */
    public Deferred<Double> sum() {
        return Deferred.of(Kind.SUM, node, Total::asDouble);
    }

    /** Defers {@link PFloatArray#min}. */
    public Deferred<OptionalDouble> min() {
        return Deferred.of(Kind.MIN, node, Results::optionalFloat);
    }

    /** Defers {@link PFloatArray#max}. */
    public Deferred<OptionalDouble> max() {
        return Deferred.of(Kind.MAX, node, Results::optionalFloat);
    }

    /** Defers {@link PFloatArray#findFirst}. */
    public Deferred<OptionalDouble> findFirst() {
        return Deferred.of(Kind.FIRST, node, Results::optionalFloat);
    }

    /** Defers {@link PFloatArray#summaryStatistics}. */
    public Deferred<DoubleSummaryStatistics> summaryStatistics() {
        return new Deferred<>(Reductions.statistics(node), Statistics::ofFloats);
    }

    /** Defers {@link PFloatArray#reduce}. */
    public Deferred<Float> reduce(float initial, PFloatBinaryOperator operator) {
        return Deferred.of(array.reduction(initial, operator), Total::asFloat);
    }

    /** Defers {@link PFloatArray#collect}. */
    public <R> Deferred<R> collect(Supplier<R> supplier, PObjFloatConsumer<R> accumulator, BiConsumer<R, R> combiner) {
        return Deferred.of(array.collection(supplier, accumulator, combiner), Results::object);
    }

    /** Defers {@link PFloatArray#anyMatch}. */
    public Deferred<Boolean> anyMatch(PFloatPredicate predicate) {
        return Deferred.of(Kind.FIRST, array.accepted(predicate), total -> !total.isEmpty());
    }

    /** Defers {@link PFloatArray#allMatch}. */
    public Deferred<Boolean> allMatch(PFloatPredicate predicate) {
        return Deferred.of(Kind.FIRST, array.rejected(predicate), Total::isEmpty);
    }

    /** Defers {@link PFloatArray#noneMatch}. */
    public Deferred<Boolean> noneMatch(PFloatPredicate predicate) {
        return Deferred.of(Kind.FIRST, array.accepted(predicate), Total::isEmpty);
    }
}
