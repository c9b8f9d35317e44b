package dev.parray;

import dev.parray.function.PDoubleBinaryOperator;
import dev.parray.function.PDoubleConsumer;
import dev.parray.function.PDoubleFunction;
import dev.parray.function.PDoublePredicate;
import dev.parray.function.PDoubleToFloatFunction;
import dev.parray.function.PDoubleToIntFunction;
import dev.parray.function.PDoubleToLongFunction;
import dev.parray.function.PDoubleUnaryOperator;
import dev.parray.function.PObjDoubleConsumer;
import dev.parray.fusion.exec.Terminals;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Signature;
import dev.parray.fusion.keys.Bins;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleFunction;
import java.util.function.DoublePredicate;
import java.util.function.DoubleToIntFunction;
import java.util.function.DoubleToLongFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;

/** An array of {@code double} values. {@link PArray} says what is lazy, and what functions may rely on. */
public final class PDoubleArray extends PNumberArray<PDoubleArray> {
    private static final Signature TO_INT =
            new Signature(DoubleToIntFunction.class, "applyAsInt", int.class, double.class);
    private static final Signature TO_LONG =
            new Signature(DoubleToLongFunction.class, "applyAsLong", long.class, double.class);
    private static final Signature TO_FLOAT =
            new Signature(PDoubleToFloatFunction.class, "applyAsFloat", float.class, double.class);
    private static final Signature TO_DOUBLE =
            new Signature(DoubleUnaryOperator.class, "applyAsDouble", double.class, double.class);
    private static final Signature TO_OBJECT = new Signature(DoubleFunction.class, "apply", Object.class, double.class);
    private static final Signature PREDICATE =
            new Signature(DoublePredicate.class, "test", boolean.class, double.class);
    private static final Signature OPERATOR =
            new Signature(DoubleBinaryOperator.class, "applyAsDouble", double.class, double.class, double.class);
    private static final Signature ACTION = new Signature(DoubleConsumer.class, "accept", void.class, double.class);
    private static final Signature ACCUMULATOR =
            new Signature(ObjDoubleConsumer.class, "accept", void.class, Object.class, double.class);

    PDoubleArray(Node node) {
        super(node);
    }

    static Node repeat(double value, long length) {
        return Nodes.replicate(Type.DOUBLE, Double.doubleToRawLongBits(value), length);
    }

    @Override
    PDoubleArray wrap(Node other) {
        return new PDoubleArray(other);
    }

    @Override
    boolean isIntegral() {
        return false;
    }

    /** Returns what {@code mapper} gives for each element. Lazy; O(n) work. */
    public PDoubleArray map(PDoubleUnaryOperator mapper) {
        return mapToDouble(mapper);
    }

    /** Returns the object that {@code mapper} gives for each element. Lazy; O(n) work. */
    public <R> PObjectArray<R> mapToObj(PDoubleFunction<? extends R> mapper) {
        return new PObjectArray<>(mapped(TO_OBJECT, mapper));
    }

    /** Joins the arrays that {@code mapper} gives, in order. Lazy; O(n) work plus that of the rows. */
    public PDoubleArray flatMap(PDoubleFunction<PDoubleArray> mapper) {
        return flatMapToDouble(mapper);
    }

    /** Returns the {@code int} that {@code mapper} gives for each element. Lazy; O(n) work. */
    public PIntArray mapToInt(PDoubleToIntFunction mapper) {
        return new PIntArray(mapped(TO_INT, mapper));
    }

    /** Returns the {@code long} that {@code mapper} gives for each element. Lazy; O(n) work. */
    public PLongArray mapToLong(PDoubleToLongFunction mapper) {
        return new PLongArray(mapped(TO_LONG, mapper));
    }

    /** Returns the {@code float} that {@code mapper} gives for each element. Lazy; O(n) work. */
    public PFloatArray mapToFloat(PDoubleToFloatFunction mapper) {
        return new PFloatArray(mapped(TO_FLOAT, mapper));
    }

    /** Returns the {@code double} that {@code mapper} gives for each element. Lazy; O(n) work. */
    public PDoubleArray mapToDouble(PDoubleUnaryOperator mapper) {
        return new PDoubleArray(mapped(TO_DOUBLE, mapper));
    }

    /** Joins the {@code int} arrays that {@code mapper} gives, in order. Lazy; O(n) work plus that of the rows. */
    public PIntArray flatMapToInt(PDoubleFunction<PIntArray> mapper) {
        return new PIntArray(Rows.join(mapped(TO_OBJECT, mapper), Type.INT));
    }

    /** Joins the {@code long} arrays that {@code mapper} gives, in order. Lazy; O(n) work plus that of the rows. */
    public PLongArray flatMapToLong(PDoubleFunction<PLongArray> mapper) {
        return new PLongArray(Rows.join(mapped(TO_OBJECT, mapper), Type.LONG));
    }

    /** Joins the {@code float} arrays that {@code mapper} gives, in order. Lazy; O(n) work plus that of the rows. */
    public PFloatArray flatMapToFloat(PDoubleFunction<PFloatArray> mapper) {
        return new PFloatArray(Rows.join(mapped(TO_OBJECT, mapper), Type.FLOAT));
    }

    /** Joins the {@code double} arrays that {@code mapper} gives, in order. Lazy; O(n) work plus that of the rows. */
    public PDoubleArray flatMapToDouble(PDoubleFunction<PDoubleArray> mapper) {
        return new PDoubleArray(Rows.join(mapped(TO_OBJECT, mapper), Type.DOUBLE));
    }

    /** Keeps the {@code int} array that {@code mapper} gives for each element as a row. Lazy; O(n) work. */
    public PNested<PIntArray> mapToIntRows(PDoubleFunction<PIntArray> mapper) {
        return Rows.nest(mapped(TO_OBJECT, mapper), new PIntArray(Rows.none(Type.INT)));
    }

    /** Keeps the {@code long} array that {@code mapper} gives for each element as a row. Lazy; O(n) work. */
    public PNested<PLongArray> mapToLongRows(PDoubleFunction<PLongArray> mapper) {
        return Rows.nest(mapped(TO_OBJECT, mapper), new PLongArray(Rows.none(Type.LONG)));
    }

    /** Keeps the {@code float} array that {@code mapper} gives for each element as a row. Lazy; O(n) work. */
    public PNested<PFloatArray> mapToFloatRows(PDoubleFunction<PFloatArray> mapper) {
        return Rows.nest(mapped(TO_OBJECT, mapper), new PFloatArray(Rows.none(Type.FLOAT)));
    }

    /** Keeps the {@code double} array that {@code mapper} gives for each element as a row. Lazy; O(n) work. */
    public PNested<PDoubleArray> mapToDoubleRows(PDoubleFunction<PDoubleArray> mapper) {
        return Rows.nest(mapped(TO_OBJECT, mapper), new PDoubleArray(Rows.none(Type.DOUBLE)));
    }

    /** Returns each element as an object. Lazy; O(n) work. */
    public PObjectArray<Double> boxed() {
        return mapToObj(Double::valueOf);
    }

    /** Returns the elements that pass, in order. Lazy; O(n) work. */
    public PDoubleArray filter(PDoublePredicate predicate) {
        return new PDoubleArray(accepted(predicate));
    }

    /**
     * Combines each element with the one at the same index of {@code other}. Lazy; O(n) work.
     *
     * @throws IllegalArgumentException if the lengths differ: now if both are known, and otherwise on evaluation
     */
    public PDoubleArray zipWith(PDoubleArray other, PDoubleBinaryOperator operator) {
        return new PDoubleArray(zipped(other, OPERATOR, operator));
    }

    /**
     * Returns the running results of an operator: element {@code i} combines {@code initial} with elements 0 to
     * {@code i}. The operator is treated as in {@link #reduce}. Lazy; O(n) work.
     */
    public PDoubleArray scan(double initial, PDoubleBinaryOperator operator) {
        return new PDoubleArray(scanned(repeat(initial, 1), true, OPERATOR, operator));
    }

    /** As {@link #scan}, but each result leaves its own element out, so the first is {@code initial}. */
    public PDoubleArray prescan(double initial, PDoubleBinaryOperator operator) {
        return new PDoubleArray(scanned(repeat(initial, 1), false, OPERATOR, operator));
    }

    /**
     * Returns the sum, added as doubles in an order that depends on positions alone; 0 when empty. Its rounding error
     * grows with log n. O(n) work.
     */
    public double sum() {
        return total(Kind.SUM).asDouble();
    }

    /** Returns the least element, as {@link Math#min(double, double)} gives it; nothing when empty. O(n) work. */
    public OptionalDouble min() {
        return Results.optionalDouble(total(Kind.MIN));
    }

    /** Returns the greatest element, as {@link Math#max(double, double)} gives it; nothing when empty. O(n) work. */
    public OptionalDouble max() {
        return Results.optionalDouble(total(Kind.MAX));
    }

    /** Returns the first element, stopping once it is found; nothing when empty. O(n) work at most. */
    public OptionalDouble findFirst() {
        return Results.optionalDouble(total(Kind.FIRST));
    }

    /**
     * Returns the count, {@link #sum}, {@link #min} and {@link #max} from one pass; the JDK's empty statistics when
     * empty. O(n) work.
     */
    public DoubleSummaryStatistics summaryStatistics() {
        return Statistics.ofDoubles(Terminals.statistics(node));
    }

    /**
     * Combines {@code initial}, once, with all elements in order; {@code initial} when empty. An associative operator,
     * which need not commute, runs in parallel; any other runs as a plain loop. One whose bytecode cannot be lifted must
     * be associative. O(n) work.
     */
    public double reduce(double initial, PDoubleBinaryOperator operator) {
        return Terminals.evaluate(reduction(initial, operator)).asDouble();
    }

    /**
     * Adds runs of elements to containers from {@code supplier}, and merges each container into the one before it; a
     * new container when empty. O(n) work, plus the merges.
     */
    public <R> R collect(Supplier<R> supplier, PObjDoubleConsumer<R> accumulator, BiConsumer<R, R> combiner) {
        return Results.object(Terminals.evaluate(collection(supplier, accumulator, combiner)));
    }

    /** Returns whether some element passes, stopping early; false when empty. O(n) work. */
    public boolean anyMatch(PDoublePredicate predicate) {
        return !isEmpty(accepted(predicate));
    }

    /** Returns whether every element passes, stopping early; true when empty. O(n) work. */
    public boolean allMatch(PDoublePredicate predicate) {
        return isEmpty(rejected(predicate));
    }

    /** Returns whether no element passes, stopping early; true when empty. O(n) work. */
    public boolean noneMatch(PDoublePredicate predicate) {
        return isEmpty(accepted(predicate));
    }

    /** Calls {@code action} exactly once per element, in any order and on any thread; never when empty. O(n) work. */
    public void forEach(PDoubleConsumer action) {
        visit(ACTION, action);
    }

    /**
     * Returns one element. Constant work; after a filter or flatten, that of the elements up to it; O(n) after a scan,
     * or if an input must be stored.
     *
     * @throws IndexOutOfBoundsException if there is no such element
     */
    public double get(long index) {
        return Terminals.get(node, index).asDouble();
    }

    /**
     * Returns the elements, of which there may be up to 2^31 - 9, in a new Java array; of length 0 when empty. O(n)
     * work.
     */
    public double[] toArray() {
        return (double[]) Terminals.toArray(node);
    }

    /** As {@link #into(double[], int)}, from the start of {@code destination}. */
    public int into(double[] destination) {
        return into(destination, 0);
    }

    /**
     * Writes the elements, which must fit, to {@code destination} from index {@code offset}, and returns their number;
     * 0 when empty. This array may read {@code destination}, and sees its old contents. O(n) work.
     */
    public int into(double[] destination, int offset) {
        return intoArray(destination, offset);
    }

    /**
     * Returns the elements as a sequential stream; empty if this is. A long array of known length is evaluated piece by
     * piece as the stream is consumed, where that calls no function twice. O(n) work.
     */
    public DoubleStream stream() {
        return StreamChunks.of(node).flatMapToDouble(piece -> Arrays.stream((double[]) piece));
    }

    /**
     * Returns two stored rows: the elements that pass, and those that do not, each in order; two empty rows when empty.
     * O(n) work.
     */
    public PNested<PDoubleArray> partition(PDoublePredicate predicate) {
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
    public PDoubleArray reduceByIndex(PIntArray keys, int bins, double initial, PDoubleBinaryOperator operator) {
        return reducedByIndex(keys, bins, Sources.array(node.type(), new double[] {initial}), OPERATOR, operator);
    }

    /**
     * Returns how many elements lie in each of {@code bins} equal parts of [low, high), stored; zeros when empty. A bin
     * holds its lower edge, and each edge is the double nearest to its exact place, so 0.3 is in bin 3 of ten from 0 to
     * 1. Values outside the range, and NaN, are in no bin. O(n + bins) work.
     *
     * @throws IllegalArgumentException unless the bounds are finite and increasing, and there is a bin
     */
    public PLongArray histogram(double low, double high, int bins) {
        if (!Double.isFinite(low) || !Double.isFinite(high) || low >= high || Bins.checkCount("bins", bins) == 0) {
            throw new IllegalArgumentException(
                    "cannot cut the range [" + low + ", " + high + ") into " + bins + " bins");
        }
        PIntArray keys = Intervals.numbersOf(this, low, high, bins);
        return of(Bins.histogram(keys.node, bins + 1)).slice(0, bins);
    }

    /** Returns this array's reductions in a form that {@link PArray#evaluate} can run together. Constant time. */
    public DeferredDoubles deferred() {
        return new DeferredDoubles(this);
    }

    Node accepted(PDoublePredicate predicate) {
        return Nodes.filter(node, PREDICATE, Objects.requireNonNull(predicate, "predicate"));
    }

    Node rejected(PDoublePredicate predicate) {
        Objects.requireNonNull(predicate, "predicate");
        return accepted(value -> !predicate.test(value));
    }

    Node reduction(double initial, PDoubleBinaryOperator operator) {
        return reduced(repeat(initial, 1), OPERATOR, operator);
    }

    <R> Node collection(Supplier<R> supplier, PObjDoubleConsumer<R> accumulator, BiConsumer<R, R> combiner) {
        return collected(supplier, ACCUMULATOR, accumulator, combiner);
    }
}
