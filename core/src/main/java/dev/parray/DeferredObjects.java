package dev.parray;

import dev.parray.function.PBinaryOperator;
import dev.parray.fusion.expr.Node;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The reductions of a {@link PObjectArray}, described but not yet evaluated. Each method takes constant time.
 *
 * @param <T> the type of the elements
 */
public final class DeferredObjects<T> extends DeferredReferences<T> {
    private final PObjectArray<T> objects;

    DeferredObjects(PObjectArray<T> objects) {
        super(objects);
        this.objects = objects;
    }

    /** Defers {@link PObjectArray#reduce}. */
    public Deferred<T> reduce(T initial, PBinaryOperator<T> operator) {
        return Deferred.of(objects.reduction(initial, operator), Results::object);
    }

    /** Defers {@link PObjectArray#min}. */
    public Deferred<Optional<T>> min(Comparator<? super T> comparator) {
        return least(comparator, Least::element);
    }

    /** Defers {@link PObjectArray#max}. */
    public Deferred<Optional<T>> max(Comparator<? super T> comparator) {
        return min(Objects.requireNonNull(comparator, "comparator").reversed());
    }

    /** Defers {@link PObjectArray#argMin}. */
    public Deferred<OptionalLong> argMin(Comparator<? super T> comparator) {
        return least(comparator, Least::index);
    }

    /** Defers {@link PObjectArray#argMax}. */
    public Deferred<OptionalLong> argMax(Comparator<? super T> comparator) {
        return argMin(Objects.requireNonNull(comparator, "comparator").reversed());
    }

    private <R> Deferred<R> least(Comparator<? super T> comparator, Function<Least<T>, R> finish) {
        Objects.requireNonNull(comparator, "comparator");
        Node search = objects.<Least<T>>collection(() -> new Least<>(comparator), Least::add, Least::merge);
        return Deferred.of(search, total -> finish.apply(Results.object(total)));
    }

    /** The first of the least elements in a run. */
    private static final class Least<T> {
        private final Comparator<? super T> comparator;
        private long seen;
        private long index;
        private @Nullable T least;

        Least(Comparator<? super T> comparator) {
            this.comparator = comparator;
        }

        void add(T element) {
            offer(element, 0, 1);
        }

        void merge(Least<T> later) {
            if (later.seen > 0) {
                offer(later.least, later.index, later.seen);
            }
        }

        @SuppressWarnings("NullAway") // Once an element has been seen, a null is the user's own.
        private void offer(@Nullable T candidate, long indexInRun, long runLength) {
            if (seen == 0 || comparator.compare(candidate, least) < 0) {
                least = candidate;
                index = seen + indexInRun;
            }
            seen += runLength;
        }

        Optional<T> element() {
            return seen == 0 ? Optional.empty() : Results.present(least);
        }

        OptionalLong index() {
            return seen == 0 ? OptionalLong.empty() : OptionalLong.of(index);
        }
    }
}
