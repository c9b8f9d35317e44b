package dev.parray;

import dev.parray.function.PBiConsumer;
import dev.parray.function.PConsumer;
import dev.parray.function.PFunction;
import dev.parray.function.PPredicate;
import dev.parray.function.PToDoubleFunction;
import dev.parray.function.PToFloatFunction;
import dev.parray.function.PToIntFunction;
import dev.parray.function.PToLongFunction;
import dev.parray.fusion.exec.Terminals;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Signature;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * What arrays of objects and arrays of rows have in common.
 *
 * @param <T> the type of the elements
 * @param <A> the type of this array
 */
public abstract sealed class PReferenceArray<T, A extends PArray> extends PSequence<A> permits PObjectArray, PNested {
    static final Signature TO_OBJECT = new Signature(Function.class, "apply", Object.class, Object.class);
    static final Signature OPERATOR =
            new Signature(BiFunction.class, "apply", Object.class, Object.class, Object.class);
    private static final Signature TO_INT = new Signature(ToIntFunction.class, "applyAsInt", int.class, Object.class);
    private static final Signature TO_LONG =
            new Signature(ToLongFunction.class, "applyAsLong", long.class, Object.class);
    private static final Signature TO_FLOAT =
            new Signature(PToFloatFunction.class, "applyAsFloat", float.class, Object.class);
    private static final Signature TO_DOUBLE =
            new Signature(ToDoubleFunction.class, "applyAsDouble", double.class, Object.class);
    private static final Signature PREDICATE = new Signature(Predicate.class, "test", boolean.class, Object.class);
    private static final Signature ACTION = new Signature(Consumer.class, "accept", void.class, Object.class);
    private static final Signature ACCUMULATOR =
            new Signature(BiConsumer.class, "accept", void.class, Object.class, Object.class);

    PReferenceArray(Node node) {
        super(node);
    }

    /** Returns the object that {@code mapper} gives for each element. Lazy; O(n) work. */
    public <R> PObjectArray<R> mapToObj(PFunction<? super T, ? extends R> mapper) {
        return new PObjectArray<>(mapped(TO_OBJECT, mapper));
    }

    /** Returns the {@code int} that {@code mapper} gives for each element. Lazy; O(n) work. */
    public PIntArray mapToInt(PToIntFunction<? super T> mapper) {
        return new PIntArray(mapped(TO_INT, mapper));
    }

    /** Returns the {@code long} that {@code mapper} gives for each element. Lazy; O(n) work. */
    public PLongArray mapToLong(PToLongFunction<? super T> mapper) {
        return new PLongArray(mapped(TO_LONG, mapper));
    }

    /** Returns the {@code float} that {@code mapper} gives for each element. Lazy; O(n) work. */
    public PFloatArray mapToFloat(PToFloatFunction<? super T> mapper) {
        return new PFloatArray(mapped(TO_FLOAT, mapper));
    }

    /** Returns the {@code double} that {@code mapper} gives for each element. Lazy; O(n) work. */
    public PDoubleArray mapToDouble(PToDoubleFunction<? super T> mapper) {
        return new PDoubleArray(mapped(TO_DOUBLE, mapper));
    }

    /** Joins the {@code int} arrays that {@code mapper} gives, in order. Lazy; O(n) work plus that of the rows. */
    public PIntArray flatMapToInt(PFunction<? super T, PIntArray> mapper) {
        return new PIntArray(Rows.join(mapped(TO_OBJECT, mapper), Type.INT));
    }

    /** Joins the {@code long} arrays that {@code mapper} gives, in order. Lazy; O(n) work plus that of the rows. */
    public PLongArray flatMapToLong(PFunction<? super T, PLongArray> mapper) {
        return new PLongArray(Rows.join(mapped(TO_OBJECT, mapper), Type.LONG));
    }

    /** Joins the {@code float} arrays that {@code mapper} gives, in order. Lazy; O(n) work plus that of the rows. */
    public PFloatArray flatMapToFloat(PFunction<? super T, PFloatArray> mapper) {
        return new PFloatArray(Rows.join(mapped(TO_OBJECT, mapper), Type.FLOAT));
    }

    /** Joins the {@code double} arrays that {@code mapper} gives, in order. Lazy; O(n) work plus that of the rows. */
    public PDoubleArray flatMapToDouble(PFunction<? super T, PDoubleArray> mapper) {
        return new PDoubleArray(Rows.join(mapped(TO_OBJECT, mapper), Type.DOUBLE));
    }

    /** Keeps the {@code int} array that {@code mapper} gives for each element as a row. Lazy; O(n) work. */
    public PNested<PIntArray> mapToIntRows(PFunction<? super T, PIntArray> mapper) {
        return Rows.nest(mapped(TO_OBJECT, mapper), new PIntArray(Rows.none(Type.INT)));
    }

    /** Keeps the {@code long} array that {@code mapper} gives for each element as a row. Lazy; O(n) work. */
    public PNested<PLongArray> mapToLongRows(PFunction<? super T, PLongArray> mapper) {
        return Rows.nest(mapped(TO_OBJECT, mapper), new PLongArray(Rows.none(Type.LONG)));
    }

    /** Keeps the {@code float} array that {@code mapper} gives for each element as a row. Lazy; O(n) work. */
    public PNested<PFloatArray> mapToFloatRows(PFunction<? super T, PFloatArray> mapper) {
        return Rows.nest(mapped(TO_OBJECT, mapper), new PFloatArray(Rows.none(Type.FLOAT)));
    }

    /** Keeps the {@code double} array that {@code mapper} gives for each element as a row. Lazy; O(n) work. */
    public PNested<PDoubleArray> mapToDoubleRows(PFunction<? super T, PDoubleArray> mapper) {
        return Rows.nest(mapped(TO_OBJECT, mapper), new PDoubleArray(Rows.none(Type.DOUBLE)));
    }

    /** Returns the elements that pass, in order. Lazy; O(n) work. */
    public A filter(PPredicate<? super T> predicate) {
        return wrap(accepted(predicate));
    }

    /**
     * Returns the first element, stopping once it is found; nothing when empty. O(n) work at most.
     *
     * @throws NullPointerException if that element is null
     */
    public Optional<T> findFirst() {
        return Results.optional(total(Kind.FIRST));
    }

    /**
     * Adds runs of elements to containers from {@code supplier}, and merges each container into the one before it; a
     * new container when empty. O(n) work, plus the merges.
     */
    public <R> R collect(Supplier<R> supplier, PBiConsumer<R, ? super T> accumulator, BiConsumer<R, R> combiner) {
        return Results.object(Terminals.evaluate(collection(supplier, accumulator, combiner)));
    }

    /** Returns whether some element passes, stopping early; false when empty. O(n) work. */
    public boolean anyMatch(PPredicate<? super T> predicate) {
        return !isEmpty(accepted(predicate));
    }

    /** Returns whether every element passes, stopping early; true when empty. O(n) work. */
    public boolean allMatch(PPredicate<? super T> predicate) {
        return isEmpty(rejected(predicate));
    }

    /** Returns whether no element passes, stopping early; true when empty. O(n) work. */
    public boolean noneMatch(PPredicate<? super T> predicate) {
        return isEmpty(accepted(predicate));
    }

    /** Calls {@code action} exactly once per element, in any order and on any thread; never when empty. O(n) work. */
    public void forEach(PConsumer<? super T> action) {
        visit(ACTION, action);
    }

    /**
     * Returns one element. Constant work; after a filter or flatten, that of the elements up to it; O(n) after a scan,
     * or if an input must be stored.
     *
     * @throws IndexOutOfBoundsException if there is no such element
     */
    public T get(long index) {
        return Results.object(Terminals.get(node, index));
    }

    /**
     * Returns the elements, of which there may be up to 2^31 - 9, in a new unmodifiable list; empty if this is. O(n)
     * work.
     */
    public List<T> toList() {
        return Collections.unmodifiableList(Arrays.asList(elements(Terminals.toArray(node))));
    }

    /**
     * Returns the elements as a sequential stream; empty if this is. A long array of known length is evaluated piece by
     * piece as the stream is consumed, where that calls no function twice. O(n) work.
     */
    public Stream<T> stream() {
        return StreamChunks.of(node).flatMap(piece -> Arrays.stream(elements(piece)));
    }

    /**
     * Returns two stored rows: the elements that pass, and those that do not, each in order; two empty rows when empty.
     * O(n) work.
     */
    public PNested<A> partition(PPredicate<? super T> predicate) {
        Objects.requireNonNull(predicate, "predicate");
        return groupBy(mapToInt(value -> predicate.test(value) ? 0 : 1), 2);
    }

    @SuppressWarnings("unchecked") // The array never reaches code that knows what T is.
    private T[] elements(Object array) {
        return (T[]) array;
    }

    Node accepted(PPredicate<? super T> predicate) {
        return Nodes.filter(node, PREDICATE, Objects.requireNonNull(predicate, "predicate"));
    }

    Node rejected(PPredicate<? super T> predicate) {
        Objects.requireNonNull(predicate, "predicate");
        return accepted(value -> !predicate.test(value));
    }

    <R> Node collection(Supplier<R> supplier, PBiConsumer<R, ? super T> accumulator, BiConsumer<R, R> combiner) {
        return collected(supplier, ACCUMULATOR, accumulator, combiner);
    }
}
