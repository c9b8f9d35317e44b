package dev.parray;

import dev.parray.function.PLongBinaryOperator;
import dev.parray.function.PLongPredicate;
import dev.parray.function.PObjLongConsumer;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Total;
import java.util.LongSummaryStatistics;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** The reductions of a {@link PLongArray}, described but not yet evaluated. Each method takes constant time. */
public final class DeferredLongs extends DeferredNumbers {
    private final PLongArray array;

    DeferredLongs(PLongArray array) {
        super(array.node);
        this.array = array;
    }

    /** Defers {@link PLongArray#sum}. */
    public Deferred<Long> sum() {
        return Deferred.of(Kind.SUM, node, Total::exactSum);
    }

    /** Defers {@link PLongArray#wrappingSum}. */
    public Deferred<Long> wrappingSum() {
        return Deferred.of(Kind.WRAPPING_SUM, node, Total::bits);
    }

    /** Defers {@link PLongArray#min}. */
    public Deferred<OptionalLong> min() {
        return Deferred.of(Kind.MIN, node, Results::optionalLong);
    }

    /** Defers {@link PLongArray#max}. */
    public Deferred<OptionalLong> max() {
        return Deferred.of(Kind.MAX, node, Results::optionalLong);
    }

    /** Defers {@link PLongArray#findFirst}. */
    public Deferred<OptionalLong> findFirst() {
        return Deferred.of(Kind.FIRST, node, Results::optionalLong);
    }

    /** Defers {@link PLongArray#summaryStatistics}. */
    public Deferred<LongSummaryStatistics> summaryStatistics() {
        return new Deferred<>(Reductions.statistics(node), Statistics::ofLongs);
    }

    /** Defers {@link PLongArray#reduce}. */
    public Deferred<Long> reduce(long initial, PLongBinaryOperator operator) {
        return Deferred.of(array.reduction(initial, operator), Total::bits);
    }

    /** Defers {@link PLongArray#collect}. */
    public <R> Deferred<R> collect(Supplier<R> supplier, PObjLongConsumer<R> accumulator, BiConsumer<R, R> combiner) {
        return Deferred.of(array.collection(supplier, accumulator, combiner), Results::object);
    }

    /** Defers {@link PLongArray#anyMatch}. */
    public Deferred<Boolean> anyMatch(PLongPredicate predicate) {
        return Deferred.of(Kind.FIRST, array.accepted(predicate), total -> !total.isEmpty());
    }

    /** Defers {@link PLongArray#allMatch}. */
    public Deferred<Boolean> allMatch(PLongPredicate predicate) {
        return Deferred.of(Kind.FIRST, array.rejected(predicate), Total::isEmpty);
    }

    /** Defers {@link PLongArray#noneMatch}. */
    public Deferred<Boolean> noneMatch(PLongPredicate predicate) {
        return Deferred.of(Kind.FIRST, array.accepted(predicate), Total::isEmpty);
    }
}
