package dev.parray;

import dev.parray.function.PIntBinaryOperator;
import dev.parray.function.PIntConsumer;
import dev.parray.function.PIntFunction;
import dev.parray.function.PIntPredicate;
import dev.parray.function.PIntToDoubleFunction;
import dev.parray.function.PIntToFloatFunction;
import dev.parray.function.PIntToLongFunction;
import dev.parray.function.PIntUnaryOperator;
import dev.parray.function.PObjIntConsumer;
import dev.parray.fusion.exec.Terminals;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Signature;
import dev.parray.fusion.keys.Bins;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.IntBinaryOperator;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** An array of {@code int} values. {@link PArray} says what is lazy, and what functions may rely on. */
public final class PIntArray extends PNumberArray<PIntArray> {
    private static final Signature TO_INT = new Signature(IntUnaryOperator.class, "applyAsInt", int.class, int.class);
    private static final Signature TO_LONG =
            new Signature(IntToLongFunction.class, "applyAsLong", long.class, int.class);
    private static final Signature TO_FLOAT =
            new Signature(PIntToFloatFunction.class, "applyAsFloat", float.class, int.class);
    private static final Signature TO_DOUBLE =
            new Signature(IntToDoubleFunction.class, "applyAsDouble", double.class, int.class);
    private static final Signature TO_OBJECT = new Signature(IntFunction.class, "apply", Object.class, int.class);
    private static final Signature PREDICATE = new Signature(IntPredicate.class, "test", boolean.class, int.class);
    private static final Signature OPERATOR =
            new Signature(IntBinaryOperator.class, "applyAsInt", int.class, int.class, int.class);
    private static final Signature ACTION = new Signature(IntConsumer.class, "accept", void.class, int.class);
    private static final Signature ACCUMULATOR =
            new Signature(ObjIntConsumer.class, "accept", void.class, Object.class, int.class);

    PIntArray(Node node) {
        super(node);
    }

    static Node repeat(int value, long length) {
        return Nodes.replicate(Type.INT, value, length);
    }

    @Override
    PIntArray wrap(Node other) {
        return new PIntArray(other);
    }

    @Override
    boolean isIntegral() {
        return true;
    }

    /** Returns what {@code mapper} gives for each element. Lazy; O(n) work. */
    public PIntArray map(PIntUnaryOperator mapper) {
        return mapToInt(mapper);
    }

    /** Returns the object that {@code mapper} gives for each element. Lazy; O(n) work. */
    public <R> PObjectArray<R> mapToObj(PIntFunction<? extends R> mapper) {
        return new PObjectArray<>(mapped(TO_OBJECT, mapper));
    }

    /** Joins the arrays that {@code mapper} gives, in order. Lazy; O(n) work plus that of the rows. */
    public PIntArray flatMap(PIntFunction<PIntArray> mapper) {
        return flatMapToInt(mapper);
    }

    /** Returns the {@code int} that {@code mapper} gives for each element. Lazy; O(n) work. */
    public PIntArray mapToInt(PIntUnaryOperator mapper) {
        return new PIntArray(mapped(TO_INT, mapper));
    }

    /** Returns the {@code long} that {@code mapper} gives for each element. Lazy; O(n) work. */
    public PLongArray mapToLong(PIntToLongFunction mapper) {
        return new PLongArray(mapped(TO_LONG, mapper));
    }

    /** Returns the {@code float} that {@code mapper} gives for each element. Lazy; O(n) work. */
    public PFloatArray mapToFloat(PIntToFloatFunction mapper) {
        return new PFloatArray(mapped(TO_FLOAT, mapper));
    }

    /** Returns the {@code double} that {@code mapper} gives for each element. Lazy; O(n) work. */
    public PDoubleArray mapToDouble(PIntToDoubleFunction mapper) {
        return new PDoubleArray(mapped(TO_DOUBLE, mapper));
    }

    /** Joins the {@code int} arrays that {@code mapper} gives, in order. Lazy; O(n) work plus that of the rows. */
    public PIntArray flatMapToInt(PIntFunction<PIntArray> mapper) {
        return new PIntArray(Rows.join(mapped(TO_OBJECT, mapper), Type.INT));
    }

    /** Joins the {@code long} arrays that {@code mapper} gives, in order. Lazy; O(n) work plus that of the rows. */
    public PLongArray flatMapToLong(PIntFunction<PLongArray> mapper) {
        return new PLongArray(Rows.join(mapped(TO_OBJECT, mapper), Type.LONG));
    }

    /** Joins the {@code float} arrays that {@code mapper} gives, in order. Lazy; O(n) work plus that of the rows. */
    public PFloatArray flatMapToFloat(PIntFunction<PFloatArray> mapper) {
        return new PFloatArray(Rows.join(mapped(TO_OBJECT, mapper), Type.FLOAT));
    }

    /** Joins the {@code double} arrays that {@code mapper} gives, in order. Lazy; O(n) work plus that of the rows. */
    public PDoubleArray flatMapToDouble(PIntFunction<PDoubleArray> mapper) {
        return new PDoubleArray(Rows.join(mapped(TO_OBJECT, mapper), Type.DOUBLE));
    }

    /** Keeps the {@code int} array that {@code mapper} gives for each element as a row. Lazy; O(n) work. */
    public PNested<PIntArray> mapToIntRows(PIntFunction<PIntArray> mapper) {
        return Rows.nest(mapped(TO_OBJECT, mapper), new PIntArray(Rows.none(Type.INT)));
    }

    /** Keeps the {@code long} array that {@code mapper} gives for each element as a row. Lazy; O(n) work. */
    public PNested<PLongArray> mapToLongRows(PIntFunction<PLongArray> mapper) {
        return Rows.nest(mapped(TO_OBJECT, mapper), new PLongArray(Rows.none(Type.LONG)));
    }

    /** Keeps the {@code float} array that {@code mapper} gives for each element as a row. Lazy; O(n) work. */
    public PNested<PFloatArray> mapToFloatRows(PIntFunction<PFloatArray> mapper) {
        return Rows.nest(mapped(TO_OBJECT, mapper), new PFloatArray(Rows.none(Type.FLOAT)));
    }

    /** Keeps the {@code double} array that {@code mapper} gives for each element as a row. Lazy; O(n) work. */
    public PNested<PDoubleArray> mapToDoubleRows(PIntFunction<PDoubleArray> mapper) {
        return Rows.nest(mapped(TO_OBJECT, mapper), new PDoubleArray(Rows.none(Type.DOUBLE)));
    }

    /** Returns each element cast to {@code long}. Lazy; O(n) work. */
    public PLongArray asLongArray() {
        return mapToLong(value -> (long) value);
    }

    /** Returns each element cast to {@code double}. Lazy; O(n) work. */
    public PDoubleArray asDoubleArray() {
        return mapToDouble(value -> (double) value);
    }

    /** Returns each element as an object. Lazy; O(n) work. */
    public PObjectArray<Integer> boxed() {
        return mapToObj(Integer::valueOf);
    }

    /** Returns the elements that pass, in order. Lazy; O(n) work. */
    public PIntArray filter(PIntPredicate predicate) {
        return new PIntArray(accepted(predicate));
    }

    /**
     * Combines each element with the one at the same index of {@code other}. Lazy; O(n) work.
     *
     * @throws IllegalArgumentException if the lengths differ: now if both are known, and otherwise on evaluation
     */
    public PIntArray zipWith(PIntArray other, PIntBinaryOperator operator) {
        return new PIntArray(zipped(other, OPERATOR, operator));
    }

    /**
     * Returns the running results of an operator: element {@code i} combines {@code initial} with elements 0 to
     * {@code i}. The operator is treated as in {@link #reduce}. Lazy; O(n) work.
     */
    public PIntArray scan(int initial, PIntBinaryOperator operator) {
        return new PIntArray(scanned(repeat(initial, 1), true, OPERATOR, operator));
    }

    /** As {@link #scan}, but each result leaves its own element out, so the first is {@code initial}. */
    public PIntArray prescan(int initial, PIntBinaryOperator operator) {
        return new PIntArray(scanned(repeat(initial, 1), false, OPERATOR, operator));
    }

    /**
     * Returns the exact sum; 0 when empty. O(n) work.
     *
     * @throws ArithmeticException if the true total does not fit a {@code long}
     */
    public long sum() {
        return total(Kind.SUM).exactSum();
    }

    /** Returns the least element, as {@link Math#min(int, int)} gives it; nothing when empty. O(n) work. */
    public OptionalInt min() {
        return Results.optionalInt(total(Kind.MIN));
    }

    /** Returns the greatest element, as {@link Math#max(int, int)} gives it; nothing when empty. O(n) work. */
    public OptionalInt max() {
        return Results.optionalInt(total(Kind.MAX));
    }

    /** Returns the first element, stopping once it is found; nothing when empty. O(n) work at most. */
    public OptionalInt findFirst() {
        return Results.optionalInt(total(Kind.FIRST));
    }

    /**
     * Returns the count, {@link #sum}, {@link #min} and {@link #max} from one pass; the JDK's empty statistics when
     * empty. O(n) work.
     */
    public IntSummaryStatistics summaryStatistics() {
        return Statistics.ofInts(Terminals.statistics(node));
    }

    /**
     * Combines {@code initial}, once, with all elements in order; {@code initial} when empty. An associative operator,
     * which need not commute, runs in parallel; any other runs as a plain loop. One whose bytecode cannot be lifted must
     * be associative. O(n) work.
     */
    public int reduce(int initial, PIntBinaryOperator operator) {
        return Terminals.evaluate(reduction(initial, operator)).asInt();
    }

    /**
     * Adds runs of elements to containers from {@code supplier}, and merges each container into the one before it; a
     * new container when empty. O(n) work, plus the merges.
     */
    public <R> R collect(Supplier<R> supplier, PObjIntConsumer<R> accumulator, BiConsumer<R, R> combiner) {
        return Results.object(Terminals.evaluate(collection(supplier, accumulator, combiner)));
    }

    /** Returns whether some element passes, stopping early; false when empty. O(n) work. */
    public boolean anyMatch(PIntPredicate predicate) {
        return !isEmpty(accepted(predicate));
    }

    /** Returns whether every element passes, stopping early; true when empty. O(n) work. */
    public boolean allMatch(PIntPredicate predicate) {
        return isEmpty(rejected(predicate));
    }

    /** Returns whether no element passes, stopping early; true when empty. O(n) work. */
    public boolean noneMatch(PIntPredicate predicate) {
        return isEmpty(accepted(predicate));
    }

    /** Calls {@code action} exactly once per element, in any order and on any thread; never when empty. O(n) work. */
    public void forEach(PIntConsumer action) {
        visit(ACTION, action);
    }

    /**
     * Returns one element. Constant work; after a filter or flatten, that of the elements up to it; O(n) after a scan,
     * or if an input must be stored.
     *
     * @throws IndexOutOfBoundsException if there is no such element
     */
    public int get(long index) {
        return Terminals.get(node, index).asInt();
    }

    /**
     * Returns the elements, of which there may be up to 2^31 - 9, in a new Java array; of length 0 when empty. O(n)
     * work.
     */
    public int[] toArray() {
        return (int[]) Terminals.toArray(node);
    }

    /** As {@link #into(int[], int)}, from the start of {@code destination}. */
    public int into(int[] destination) {
        return into(destination, 0);
    }

    /**
     * Writes the elements, which must fit, to {@code destination} from index {@code offset}, and returns their number;
     * 0 when empty. This array may read {@code destination}, and sees its old contents. O(n) work.
     */
    public int into(int[] destination, int offset) {
        return intoArray(destination, offset);
    }

    /**
     * Returns the elements as a sequential stream; empty if this is. A long array of known length is evaluated piece by
     * piece as the stream is consumed, where that calls no function twice. O(n) work.
     */
    public IntStream stream() {
        return StreamChunks.of(node).flatMapToInt(piece -> Arrays.stream((int[]) piece));
    }

    /**
     * Returns two stored rows: the elements that pass, and those that do not, each in order; two empty rows when empty.
     * O(n) work.
     */
    public PNested<PIntArray> partition(PIntPredicate predicate) {
        Objects.requireNonNull(predicate, "predicate");
        return groupBy(mapToInt(value -> predicate.test(value) ? 0 : 1), 2);
    }

    /**
     * Returns {@code bins} stored results: result {@code k} is the {@link #reduce} of the elements whose key is
     * {@code k}, so {@code initial} if there are none. O(n + bins) work.
     *
     * @throws IndexOutOfBoundsException if a key is out of range
     * @throws IllegalArgumentException if there is not one key per element
     */
    public PIntArray reduceByIndex(PIntArray keys, int bins, int initial, PIntBinaryOperator operator) {
        return reducedByIndex(keys, bins, Sources.array(node.type(), new int[] {initial}), OPERATOR, operator);
    }

    /**
     * Returns how often each of the values from 0 up to {@code bins} occurs, stored; zeros when empty. O(n + bins)
     * work.
     *
     * @throws IndexOutOfBoundsException if an element is not one of those values
     */
    public PLongArray histogram(int bins) {
        return of(Bins.histogram(node, Bins.checkCount("bins", bins)));
    }

    /** Returns this array's reductions in a form that {@link PArray#evaluate} can run together. Constant time. */
    public DeferredInts deferred() {
        return new DeferredInts(this);
    }

    Node accepted(PIntPredicate predicate) {
        return Nodes.filter(node, PREDICATE, Objects.requireNonNull(predicate, "predicate"));
    }

    Node rejected(PIntPredicate predicate) {
        Objects.requireNonNull(predicate, "predicate");
        return accepted(value -> !predicate.test(value));
    }

    Node reduction(int initial, PIntBinaryOperator operator) {
        return reduced(repeat(initial, 1), OPERATOR, operator);
    }

    <R> Node collection(Supplier<R> supplier, PObjIntConsumer<R> accumulator, BiConsumer<R, R> combiner) {
        return collected(supplier, ACCUMULATOR, accumulator, combiner);
    }
}
