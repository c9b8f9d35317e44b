package dev.parray;

import dev.parray.function.PFloatBinaryOperator;
import dev.parray.function.PFloatConsumer;
import dev.parray.function.PFloatFunction;
import dev.parray.function.PFloatPredicate;
import dev.parray.function.PFloatToDoubleFunction;
import dev.parray.function.PFloatToIntFunction;
import dev.parray.function.PFloatToLongFunction;
import dev.parray.function.PFloatUnaryOperator;
import dev.parray.function.PObjFloatConsumer;
import dev.parray.fusion.exec.Terminals;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Signature;
import java.util.DoubleSummaryStatistics;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;

/** An array of {@code float} values. {@link PArray} says what is lazy, and what functions may rely on. */
public final class PFloatArray extends PNumberArray<PFloatArray> {
    private static final Signature TO_INT =
            new Signature(PFloatToIntFunction.class, "applyAsInt", int.class, float.class);
    private static final Signature TO_LONG =
            new Signature(PFloatToLongFunction.class, "applyAsLong", long.class, float.class);
    private static final Signature TO_FLOAT =
            new Signature(PFloatUnaryOperator.class, "applyAsFloat", float.class, float.class);
    private static final Signature TO_DOUBLE =
            new Signature(PFloatToDoubleFunction.class, "applyAsDouble", double.class, float.class);
    private static final Signature TO_OBJECT = new Signature(PFloatFunction.class, "apply", Object.class, float.class);
    private static final Signature PREDICATE = new Signature(PFloatPredicate.class, "test", boolean.class, float.class);
    private static final Signature OPERATOR =
            new Signature(PFloatBinaryOperator.class, "applyAsFloat", float.class, float.class, float.class);
    private static final Signature ACTION = new Signature(PFloatConsumer.class, "accept", void.class, float.class);
    private static final Signature ACCUMULATOR =
            new Signature(PObjFloatConsumer.class, "accept", void.class, Object.class, float.class);

    PFloatArray(Node node) {
        super(node);
    }

    static Node repeat(float value, long length) {
        return Nodes.replicate(Type.FLOAT, Float.floatToRawIntBits(value), length);
    }

    @Override
    PFloatArray wrap(Node other) {
        return new PFloatArray(other);
    }

    @Override
    boolean isIntegral() {
        return false;
    }

    /** Returns what {@code mapper} gives for each element. Lazy; O(n) work. */
    public PFloatArray map(PFloatUnaryOperator mapper) {
        return mapToFloat(mapper);
    }

    /** Returns the object that {@code mapper} gives for each element. Lazy; O(n) work. */
    public <R> PObjectArray<R> mapToObj(PFloatFunction<? extends R> mapper) {
        return new PObjectArray<>(mapped(TO_OBJECT, mapper));
    }

    /** Joins the arrays that {@code mapper} gives, in order. Lazy; O(n) work plus that of the rows. */
    public PFloatArray flatMap(PFloatFunction<PFloatArray> mapper) {
        return flatMapToFloat(mapper);
    }

    /** Returns the {@code int} that {@code mapper} gives for each element. Lazy; O(n) work. */
    public PIntArray mapToInt(PFloatToIntFunction mapper) {
        return new PIntArray(mapped(TO_INT, mapper));
    }

    /** Returns the {@code long} that {@code mapper} gives for each element. Lazy; O(n) work. */
    public PLongArray mapToLong(PFloatToLongFunction mapper) {
        return new PLongArray(mapped(TO_LONG, mapper));
    }

    /** Returns the {@code float} that {@code mapper} gives for each element. Lazy; O(n) work. */
    public PFloatArray mapToFloat(PFloatUnaryOperator mapper) {
        return new PFloatArray(mapped(TO_FLOAT, mapper));
    }

    /** Returns the {@code double} that {@code mapper} gives for each element. Lazy; O(n) work. */
    public PDoubleArray mapToDouble(PFloatToDoubleFunction mapper) {
        return new PDoubleArray(mapped(TO_DOUBLE, mapper));
    }

    /** Joins the {@code int} arrays that {@code mapper} gives, in order. Lazy; O(n) work plus that of the rows. */
    public PIntArray flatMapToInt(PFloatFunction<PIntArray> mapper) {
        return new PIntArray(Rows.join(mapped(TO_OBJECT, mapper), Type.INT));
    }

    /** Joins the {@code long} arrays that {@code mapper} gives, in order. Lazy; O(n) work plus that of the rows. */
    public PLongArray flatMapToLong(PFloatFunction<PLongArray> mapper) {
        return new PLongArray(Rows.join(mapped(TO_OBJECT, mapper), Type.LONG));
    }

    /** Joins the {@code float} arrays that {@code mapper} gives, in order. Lazy; O(n) work plus that of the rows. */
    public PFloatArray flatMapToFloat(PFloatFunction<PFloatArray> mapper) {
        return new PFloatArray(Rows.join(mapped(TO_OBJECT, mapper), Type.FLOAT));
    }

    /** Joins the {@code double} arrays that {@code mapper} gives, in order. Lazy; O(n) work plus that of the rows. */
    public PDoubleArray flatMapToDouble(PFloatFunction<PDoubleArray> mapper) {
        return new PDoubleArray(Rows.join(mapped(TO_OBJECT, mapper), Type.DOUBLE));
    }

    /** Keeps the {@code int} array that {@code mapper} gives for each element as a row. Lazy; O(n) work. */
    public PNested<PIntArray> mapToIntRows(PFloatFunction<PIntArray> mapper) {
        return Rows.nest(mapped(TO_OBJECT, mapper), new PIntArray(Rows.none(Type.INT)));
    }

    /** Keeps the {@code long} array that {@code mapper} gives for each element as a row. Lazy; O(n) work. */
    public PNested<PLongArray> mapToLongRows(PFloatFunction<PLongArray> mapper) {
        return Rows.nest(mapped(TO_OBJECT, mapper), new PLongArray(Rows.none(Type.LONG)));
    }

    /** Keeps the {@code float} array that {@code mapper} gives for each element as a row. Lazy; O(n) work. */
    public PNested<PFloatArray> mapToFloatRows(PFloatFunction<PFloatArray> mapper) {
        return Rows.nest(mapped(TO_OBJECT, mapper), new PFloatArray(Rows.none(Type.FLOAT)));
    }

    /** Keeps the {@code double} array that {@code mapper} gives for each element as a row. Lazy; O(n) work. */
    public PNested<PDoubleArray> mapToDoubleRows(PFloatFunction<PDoubleArray> mapper) {
        return Rows.nest(mapped(TO_OBJECT, mapper), new PDoubleArray(Rows.none(Type.DOUBLE)));
    }

    /** Returns each element cast to {@code double}. Lazy; O(n) work. */
    public PDoubleArray asDoubleArray() {
        return mapToDouble(value -> (double) value);
    }

    /** Returns each element as an object. Lazy; O(n) work. */
    public PObjectArray<Float> boxed() {
        return mapToObj(Float::valueOf);
    }

    /** Returns the elements that pass, in order. Lazy; O(n) work. */
    public PFloatArray filter(PFloatPredicate predicate) {
        return new PFloatArray(accepted(predicate));
    }

    /**
     * Combines each element with the one at the same index of {@code other}. Lazy; O(n) work.
     *
     * @throws IllegalArgumentException if the lengths differ: now if both are known, and otherwise on evaluation
     */
    public PFloatArray zipWith(PFloatArray other, PFloatBinaryOperator operator) {
        return new PFloatArray(zipped(other, OPERATOR, operator));
    }

    /**
     * Returns the running results of an operator: element {@code i} combines {@code initial} with elements 0 to
     * {@code i}. The operator is treated as in {@link #reduce}. Lazy; O(n) work.
     */
    public PFloatArray scan(float initial, PFloatBinaryOperator operator) {
        return new PFloatArray(scanned(repeat(initial, 1), true, OPERATOR, operator));
    }

    /** As {@link #scan}, but each result leaves its own element out, so the first is {@code initial}. */
    public PFloatArray prescan(float initial, PFloatBinaryOperator operator) {
        return new PFloatArray(scanned(repeat(initial, 1), false, OPERATOR, operator));
    }

    /**
     * Returns the sum, added as doubles in an order that depends on positions alone; 0 when empty. Its rounding error
     * grows with log n. O(n) work.
     */
    public double sum() {
        return total(Kind.SUM).asDouble();
    }

    /** Returns the least element, as {@link Math#min(float, float)} gives it; nothing when empty. O(n) work. */
    public OptionalDouble min() {
        return Results.optionalFloat(total(Kind.MIN));
    }

    /** Returns the greatest element, as {@link Math#max(float, float)} gives it; nothing when empty. O(n) work. */
    public OptionalDouble max() {
        return Results.optionalFloat(total(Kind.MAX));
    }

    /** Returns the first element, stopping once it is found; nothing when empty. O(n) work at most. */
    public OptionalDouble findFirst() {
        return Results.optionalFloat(total(Kind.FIRST));
    }

    /**
     * Returns the count, {@link #sum}, {@link #min} and {@link #max} from one pass; the JDK's empty statistics when
     * empty. O(n) work.
     */
    public DoubleSummaryStatistics summaryStatistics() {
        return Statistics.ofFloats(Terminals.statistics(node));
    }

    /**
     * Combines {@code initial}, once, with all elements in order; {@code initial} when empty. An associative operator,
     * which need not commute, runs in parallel; any other runs as a plain loop. One whose bytecode cannot be lifted must
     * be associative. O(n) work.
     */
    public float reduce(float initial, PFloatBinaryOperator operator) {
        return Terminals.evaluate(reduction(initial, operator)).asFloat();
    }

    /**
     * Adds runs of elements to containers from {@code supplier}, and merges each container into the one before it; a
     * new container when empty. O(n) work, plus the merges.
     */
    public <R> R collect(Supplier<R> supplier, PObjFloatConsumer<R> accumulator, BiConsumer<R, R> combiner) {
        return Results.object(Terminals.evaluate(collection(supplier, accumulator, combiner)));
    }

    /** Returns whether some element passes, stopping early; false when empty. O(n) work. */
    public boolean anyMatch(PFloatPredicate predicate) {
        return !isEmpty(accepted(predicate));
    }

    /** Returns whether every element passes, stopping early; true when empty. O(n) work. */
    public boolean allMatch(PFloatPredicate predicate) {
        return isEmpty(rejected(predicate));
    }

    /** Returns whether no element passes, stopping early; true when empty. O(n) work. */
    public boolean noneMatch(PFloatPredicate predicate) {
        return isEmpty(accepted(predicate));
    }

    /** Calls {@code action} exactly once per element, in any order and on any thread; never when empty. O(n) work. */
    public void forEach(PFloatConsumer action) {
        visit(ACTION, action);
    }

    /**
     * Returns one element. Constant work; after a filter or flatten, that of the elements up to it; O(n) after a scan,
     * or if an input must be stored.
     *
     * @throws IndexOutOfBoundsException if there is no such element
     */
    public float get(long index) {
        return Terminals.get(node, index).asFloat();
    }

    /**
     * Returns the elements, of which there may be up to 2^31 - 9, in a new Java array; of length 0 when empty. O(n)
     * work.
     */
    public float[] toArray() {
        return (float[]) Terminals.toArray(node);
    }

    /** As {@link #into(float[], int)}, from the start of {@code destination}. */
    public int into(float[] destination) {
        return into(destination, 0);
    }

    /**
     * Writes the elements, which must fit, to {@code destination} from index {@code offset}, and returns their number;
     * 0 when empty. This array may read {@code destination}, and sees its old contents. O(n) work.
     */
    public int into(float[] destination, int offset) {
        return intoArray(destination, offset);
    }

    /**
     * Returns the elements as a sequential stream; empty if this is. A long array of known length is evaluated piece by
     * piece as the stream is consumed, where that calls no function twice. O(n) work.
     */
    public DoubleStream stream() {
        return asDoubleArray().stream();
    }

    /**
     * Returns two stored rows: the elements that pass, and those that do not, each in order; two empty rows when empty.
     * O(n) work.
     */
    public PNested<PFloatArray> partition(PFloatPredicate predicate) {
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
    public PFloatArray reduceByIndex(PIntArray keys, int bins, float initial, PFloatBinaryOperator operator) {
        return reducedByIndex(keys, bins, Sources.array(node.type(), new float[] {initial}), OPERATOR, operator);
    }

    /** As {@link PDoubleArray#histogram}. */
    public PLongArray histogram(double low, double high, int bins) {
        return asDoubleArray().histogram(low, high, bins);
    }

    /** Returns this array's reductions in a form that {@link PArray#evaluate} can run together. Constant time. */
    public DeferredFloats deferred() {
        return new DeferredFloats(this);
    }

    Node accepted(PFloatPredicate predicate) {
        return Nodes.filter(node, PREDICATE, Objects.requireNonNull(predicate, "predicate"));
    }

    Node rejected(PFloatPredicate predicate) {
        Objects.requireNonNull(predicate, "predicate");
        return accepted(value -> !predicate.test(value));
    }

    Node reduction(float initial, PFloatBinaryOperator operator) {
        return reduced(repeat(initial, 1), OPERATOR, operator);
    }

    <R> Node collection(Supplier<R> supplier, PObjFloatConsumer<R> accumulator, BiConsumer<R, R> combiner) {
        return collected(supplier, ACCUMULATOR, accumulator, combiner);
    }
}
