package dev.parray;

import dev.parray.function.PBiFunction;
import dev.parray.function.PBinaryOperator;
import dev.parray.function.PFunction;
import dev.parray.fusion.exec.Terminals;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.keys.Distinct;
import dev.parray.fusion.sort.ObjectSorting;
import dev.parray.fusion.sort.TopObjects;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * An array of objects, which may be null. {@link PArray} says what is lazy, and what functions may rely on.
 *
 * @param <T> the type of the elements
 */
public final class PObjectArray<T> extends PReferenceArray<T, PObjectArray<T>> {
    /** The list that this is a direct view of, if any. */
    private final @Nullable List<? extends T> list;

    PObjectArray(Node node) {
        super(node);
        this.list = null;
    }

    PObjectArray(List<? extends T> list) {
        super(Sources.list(list));
        this.list = list;
    }

    @Override
    PObjectArray<T> wrap(Node other) {
        return new PObjectArray<>(other);
    }

    @Override
    long countUnknown() {
        return list == null ? super.countUnknown() : list.size();
    }

    @Override
    public T get(long index) {
        return list == null ? super.get(index) : list.get((int) Objects.checkIndex(index, list.size()));
    }

    /** Returns what {@code mapper} gives for each element. Lazy; O(n) work. */
    public <R> PObjectArray<R> map(PFunction<? super T, ? extends R> mapper) {
        return mapToObj(mapper);
    }

    /** Joins the arrays that {@code mapper} gives, in order. Lazy; O(n) work plus that of the rows. */
    public <R> PObjectArray<R> flatMap(PFunction<? super T, ? extends PObjectArray<? extends R>> mapper) {
        return new PObjectArray<>(Rows.join(mapped(TO_OBJECT, mapper), Type.OBJECT));
    }

    /**
     * Combines each element with the one at the same index of {@code other}. Lazy; O(n) work.
     *
     * @throws IllegalArgumentException if the lengths differ: now if both are known, and otherwise on evaluation
     */
    public <U, R> PObjectArray<R> zipWith(
            PObjectArray<U> other, PBiFunction<? super T, ? super U, ? extends R> operator) {
        return new PObjectArray<>(zipped(other, OPERATOR, operator));
    }

    /**
     * Returns the running results of an associative operator: element {@code i} combines {@code initial} with elements
     * 0 to {@code i}. Lazy; O(n) work.
     */
    public PObjectArray<T> scan(T initial, PBinaryOperator<T> operator) {
        return wrap(scanned(Sources.single(initial), true, OPERATOR, operator));
    }

    /** As {@link #scan}, but each result leaves its own element out, so the first is {@code initial}. */
    public PObjectArray<T> prescan(T initial, PBinaryOperator<T> operator) {
        return wrap(scanned(Sources.single(initial), false, OPERATOR, operator));
    }

    /**
     * Combines {@code initial}, once, with all elements in order; {@code initial} when empty. The operator must be
     * associative and need not commute. O(n) work.
     */
    public T reduce(T initial, PBinaryOperator<T> operator) {
        return Results.object(Terminals.evaluate(reduction(initial, operator)));
    }

    /** Returns the first of the least elements, which must not be null; nothing when empty. O(n) work. */
    public Optional<T> min(Comparator<? super T> comparator) {
        return deferred().min(comparator).get();
    }

    /** Returns the first of the greatest elements, which must not be null; nothing when empty. O(n) work. */
    public Optional<T> max(Comparator<? super T> comparator) {
        return deferred().max(comparator).get();
    }

    /** Returns the index of the element that {@link #min} gives; nothing when empty. O(n) work. */
    public OptionalLong argMin(Comparator<? super T> comparator) {
        return deferred().argMin(comparator).get();
    }

    /** Returns the index of the element that {@link #max} gives; nothing when empty. O(n) work. */
    public OptionalLong argMax(Comparator<? super T> comparator) {
        return deferred().argMax(comparator).get();
    }

    /**
     * Returns the elements, of which there may be up to 2^31 - 9, in a new Java array; of length 0 when empty. O(n)
     * work.
     */
    public Object[] toArray() {
        return (Object[]) Terminals.toArray(node);
    }

    /** As {@link #toArray()}, in an array from {@code generator}, such as {@code String[]::new}. */
    public <E> E[] toArray(IntFunction<E[]> generator) {
        Objects.requireNonNull(generator, "generator");
        return toList().toArray(generator);
    }

    /** As {@link #into(Object[], int)}, from the start of {@code destination}. */
    public int into(T[] destination) {
        return into(destination, 0);
    }

    /**
     * Writes the elements, which must fit, to {@code destination} from index {@code offset}, and returns their number;
     * 0 when empty. This array may read {@code destination}, and sees its old contents. O(n) work.
     */
    public int into(T[] destination, int offset) {
        return intoArray(destination, offset);
    }

    /**
     * Returns the elements, stored, in the comparator's order; equal ones keep their order. Empty if this is. O(n log
     * n) work.
     */
    public PObjectArray<T> sorted(Comparator<? super T> comparator) {
        Objects.requireNonNull(comparator, "comparator");
        return stored(Terminals.withCallbacks(() -> ObjectSorting.<T>sorted(node, comparator), node));
    }

    /** Returns the index of each element of {@link #sorted}, stored. Empty if this is. O(n log n) work. */
    public PIntArray sortedIndices(Comparator<? super T> comparator) {
        Objects.requireNonNull(comparator, "comparator");
        return of(Terminals.<int[]>withCallbacks(() -> ObjectSorting.<T>sortedIndices(node, comparator), node));
    }

    /** As {@link PNumberArray#topIndices}, in the comparator's order. O(n log count) work. */
    public PIntArray topIndices(int count, Comparator<? super T> comparator) {
        Objects.requireNonNull(comparator, "comparator");
        return of(Terminals.<int[]>withCallbacks(() -> TopObjects.<T>of(node, count, comparator), node));
    }

    /**
     * Returns the first of each set of equal elements, stored and in order. Empty if this is. O(n) work, given good
     * hash codes.
     */
    public PObjectArray<T> distinct() {
        return stored(Distinct.of(node));
    }

    /**
     * Returns {@code bins} stored results: result {@code k} is the {@link #reduce} of the elements whose key is
     * {@code k}, so {@code initial} if there are none. O(n + bins) work.
     *
     * @throws IndexOutOfBoundsException if a key is out of range
     * @throws IllegalArgumentException if there is not one key per element
     */
    public PObjectArray<T> reduceByIndex(PIntArray keys, int bins, T initial, PBinaryOperator<T> operator) {
        return reducedByIndex(keys, bins, Sources.single(initial), OPERATOR, operator);
    }

    /** Returns this array's reductions in a form that {@link PArray#evaluate} can run together. Constant time. */
    public DeferredObjects<T> deferred() {
        return new DeferredObjects<>(this);
    }

    Node reduction(T initial, PBinaryOperator<T> operator) {
        return reduced(Sources.single(initial), OPERATOR, operator);
    }
}
