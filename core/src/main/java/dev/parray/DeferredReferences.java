package dev.parray;

import dev.parray.function.PBiConsumer;
import dev.parray.function.PPredicate;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Total;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * The reductions of objects or of rows, described but not yet evaluated. Each method takes constant time.
 *
 * @param <T> the type of the elements
 */
public sealed class DeferredReferences<T> extends DeferredReductions permits DeferredObjects {
    private final PReferenceArray<T, ?> array;

    DeferredReferences(PReferenceArray<T, ?> array) {
        super(array.node);
        this.array = array;
    }

    /** Defers {@link PReferenceArray#findFirst}. */
    public Deferred<Optional<T>> findFirst() {
        return Deferred.of(Kind.FIRST, node, Results::optional);
    }

    /** Defers {@link PReferenceArray#collect}. */
    public <R> Deferred<R> collect(
            Supplier<R> supplier, PBiConsumer<R, ? super T> accumulator, BiConsumer<R, R> combiner) {
        return Deferred.of(array.collection(supplier, accumulator, combiner), Results::object);
    }

    /** Defers {@link PReferenceArray#anyMatch}. */
    public Deferred<Boolean> anyMatch(PPredicate<? super T> predicate) {
        return Deferred.of(Kind.FIRST, array.accepted(predicate), total -> !total.isEmpty());
    }

    /** Defers {@link PReferenceArray#allMatch}. */
    public Deferred<Boolean> allMatch(PPredicate<? super T> predicate) {
        return Deferred.of(Kind.FIRST, array.rejected(predicate), Total::isEmpty);
    }

    /** Defers {@link PReferenceArray#noneMatch}. */
    public Deferred<Boolean> noneMatch(PPredicate<? super T> predicate) {
        return Deferred.of(Kind.FIRST, array.accepted(predicate), Total::isEmpty);
    }
}
