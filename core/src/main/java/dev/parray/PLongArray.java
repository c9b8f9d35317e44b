package dev.parray;

import dev.parray.function.PLongBinaryOperator;
import dev.parray.function.PLongConsumer;
import dev.parray.function.PLongFunction;
import dev.parray.function.PLongPredicate;
import dev.parray.function.PLongToDoubleFunction;
import dev.parray.function.PLongToFloatFunction;
import dev.parray.function.PLongToIntFunction;
import dev.parray.function.PLongUnaryOperator;
import dev.parray.function.PObjLongConsumer;
import dev.parray.fusion.exec.Terminals;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Signature;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.function.LongBinaryOperator;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongToIntFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** An array of {@code long} values. {@link PArray} says what is lazy, and what functions may rely on. */
public final class PLongArray extends PNumberArray<PLongArray> {
    private static final Signature TO_INT = new Signature(LongToIntFunction.class, "applyAsInt", int.class, long.class);
    private static final Signature TO_LONG =
            new Signature(LongUnaryOperator.class, "applyAsLong", long.class, long.class);
    private static final Signature TO_FLOAT =
            new Signature(PLongToFloatFunction.class, "applyAsFloat", float.class, long.class);
    private static final Signature TO_DOUBLE =
            new Signature(LongToDoubleFunction.class, "applyAsDouble", double.class, long.class);
    private static final Signature TO_OBJECT = new Signature(LongFunction.class, "apply", Object.class, long.class);
    private static final Signature PREDICATE = new Signature(LongPredicate.class, "test", boolean.class, long.class);
    private static final Signature OPERATOR =
            new Signature(LongBinaryOperator.class, "applyAsLong", long.class, long.class, long.class);
    private static final Signature ACTION = new Signature(LongConsumer.class, "accept", void.class, long.class);
    private static final Signature ACCUMULATOR =
            new Signature(ObjLongConsumer.class, "accept", void.class, Object.class, long.class);

    PLongArray(Node node) {
        super(node);
    }

    static Node repeat(long value, long length) {
        return Nodes.replicate(Type.LONG, value, length);
    }

    @Override
    PLongArray wrap(Node other) {
        return new PLongArray(other);
    }

    @Override
    boolean isIntegral() {
        return true;
    }

    /** Returns what {@code mapper} gives for each element. Lazy; O(n) work. */
    public PLongArray map(PLongUnaryOperator mapper) {
        return mapToLong(mapper);
    }

    /** Returns the object that {@code mapper} gives for each element. Lazy; O(n) work. */
    public <R> PObjectArray<R> mapToObj(PLongFunction<? extends R> mapper) {
        return new PObjectArray<>(mapped(TO_OBJECT, mapper));
    }

    /** Joins the arrays that {@code mapper} gives, in order. Lazy; O(n) work plus that of the rows. */
    public PLongArray flatMap(PLongFunction<PLongArray> mapper) {
        return flatMapToLong(mapper);
    }

    /** Returns the {@code int} that {@code mapper} gives for each element. Lazy; O(n) work. */
    public PIntArray mapToInt(PLongToIntFunction mapper) {
        return new PIntArray(mapped(TO_INT, mapper));
    }

    /** Returns the {@code long} that {@code mapper} gives for each element. Lazy; O(n) work. */
    public PLongArray mapToLong(PLongUnaryOperator mapper) {
        return new PLongArray(mapped(TO_LONG, mapper));
    }

    /** Returns the {@code float} that {@code mapper} gives for each element. Lazy; O(n) work. */
    public PFloatArray mapToFloat(PLongToFloatFunction mapper) {
        return new PFloatArray(mapped(TO_FLOAT, mapper));
    }

    /** Returns the {@code double} that {@code mapper} gives for each element. Lazy; O(n) work. */
    public PDoubleArray mapToDouble(PLongToDoubleFunction mapper) {
        return new PDoubleArray(mapped(TO_DOUBLE, mapper));
    }

    /** Joins the {@code int} arrays that {@code mapper} gives, in order. Lazy; O(n) work plus that of the rows. */
    public PIntArray flatMapToInt(PLongFunction<PIntArray> mapper) {
        return new PIntArray(Rows.join(mapped(TO_OBJECT, mapper), Type.INT));
    }

    /** Joins the {@code long} arrays that {@code mapper} gives, in order. Lazy; O(n) work plus that of the rows. */
    public PLongArray flatMapToLong(PLongFunction<PLongArray> mapper) {
        return new PLongArray(Rows.join(mapped(TO_OBJECT, mapper), Type.LONG));
    }

    /** Joins the {@code float} arrays that {@code mapper} gives, in order. Lazy; O(n) work plus that of the rows. */
    public PFloatArray flatMapToFloat(PLongFunction<PFloatArray> mapper) {
        return new PFloatArray(Rows.join(mapped(TO_OBJECT, mapper), Type.FLOAT));
    }

    /** Joins the {@code double} arrays that {@code mapper} gives, in order. Lazy; O(n) work plus that of the rows. */
    public PDoubleArray flatMapToDouble(PLongFunction<PDoubleArray> mapper) {
        return new PDoubleArray(Rows.join(mapped(TO_OBJECT, mapper), Type.DOUBLE));
    }

    /** Keeps the {@code int} array that {@code mapper} gives for each element as a row. Lazy; O(n) work. */
    public PNested<PIntArray> mapToIntRows(PLongFunction<PIntArray> mapper) {
        return Rows.nest(mapped(TO_OBJECT, mapper), new PIntArray(Rows.none(Type.INT)));
    }

    /** Keeps the {@code long} array that {@code mapper} gives for each element as a row. Lazy; O(n) work. */
    public PNested<PLongArray> mapToLongRows(PLongFunction<PLongArray> mapper) {
        return Rows.nest(mapped(TO_OBJECT, mapper), new PLongArray(Rows.none(Type.LONG)));
    }

    /** Keeps the {@code float} array that {@code mapper} gives for each element as a row. Lazy; O(n) work. */
    public PNested<PFloatArray> mapToFloatRows(PLongFunction<PFloatArray> mapper) {
        return Rows.nest(mapped(TO_OBJECT, mapper), new PFloatArray(Rows.none(Type.FLOAT)));
    }

    /** Keeps the {@code double} array that {@code mapper} gives for each element as a row. Lazy; O(n) work. */
    public PNested<PDoubleArray> mapToDoubleRows(PLongFunction<PDoubleArray> mapper) {
        return Rows.nest(mapped(TO_OBJECT, mapper), new PDoubleArray(Rows.none(Type.DOUBLE)));
    }

    /** Returns each element cast to {@code double}. Lazy; O(n) work. */
    public PDoubleArray asDoubleArray() {
        return mapToDouble(value -> (double) value);
    }

    /** Returns each element as an object. Lazy; O(n) work. */
    public PObjectArray<Long> boxed() {
        return mapToObj(Long::valueOf);
    }

    /** Returns the elements that pass, in order. Lazy; O(n) work. */
    public PLongArray filter(PLongPredicate predicate) {
        return new PLongArray(accepted(predicate));
    }

    /**
     * Combines each element with the one at the same index of {@code other}. Lazy; O(n) work.
     *
     * @throws IllegalArgumentException if the lengths differ: now if both are known, and otherwise on evaluation
     */
    public PLongArray zipWith(PLongArray other, PLongBinaryOperator operator) {
        return new PLongArray(zipped(other, OPERATOR, operator));
    }

    /**
     * Returns the running results of an operator: element {@code i} combines {@code initial} with elements 0 to
     * {@code i}. The operator is treated as in {@link #reduce}. Lazy; O(n) work.
     */
    public PLongArray scan(long initial, PLongBinaryOperator operator) {
        return new PLongArray(scanned(repeat(initial, 1), true, OPERATOR, operator));
    }

    /** As {@link #scan}, but each result leaves its own element out, so the first is {@code initial}. */
    public PLongArray prescan(long initial, PLongBinaryOperator operator) {
        return new PLongArray(scanned(repeat(initial, 1), false, OPERATOR, operator));
    }

    /**
     * Returns the exact sum; 0 when empty. O(n) work.
     *
     * @throws ArithmeticException if the true total does not fit a {@code long}
     */
    public long sum() {
        return total(Kind.SUM).exactSum();
    }

    /** Returns the low 64 bits of the sum, as Java's {@code +} gives them; 0 when empty. O(n) work. */
    public long wrappingSum() {
        return total(Kind.WRAPPING_SUM).bits();
    }

    /** Returns the least element, as {@link Math#min(long, long)} gives it; nothing when empty. O(n) work. */
    public OptionalLong min() {
        return Results.optionalLong(total(Kind.MIN));
    }

    /** Returns the greatest element, as {@link Math#max(long, long)} gives it; nothing when empty. O(n) work. */
    public OptionalLong max() {
        return Results.optionalLong(total(Kind.MAX));
    }

    /** Returns the first element, stopping once it is found; nothing when empty. O(n) work at most. */
    public OptionalLong findFirst() {
        return Results.optionalLong(total(Kind.FIRST));
    }

    /**
     * Returns the count, {@link #sum}, {@link #min} and {@link #max} from one pass; the JDK's empty statistics when
     * empty. O(n) work.
     */
    public LongSummaryStatistics summaryStatistics() {
        return Statistics.ofLongs(Terminals.statistics(node));
    }

    /**
     * Combines {@code initial}, once, with all elements in order; {@code initial} when empty. An associative operator,
     * which need not commute, runs in parallel; any other runs as a plain loop. One whose bytecode cannot be lifted must
     * be associative. O(n) work.
     */
    public long reduce(long initial, PLongBinaryOperator operator) {
        return Terminals.evaluate(reduction(initial, operator)).bits();
    }

    /**
     * Adds runs of elements to containers from {@code supplier}, and merges each container into the one before it; a
     * new container when empty. O(n) work, plus the merges.
     */
    public <R> R collect(Supplier<R> supplier, PObjLongConsumer<R> accumulator, BiConsumer<R, R> combiner) {
        return Results.object(Terminals.evaluate(collection(supplier, accumulator, combiner)));
    }

    /** Returns whether some element passes, stopping early; false when empty. O(n) work. */
    public boolean anyMatch(PLongPredicate predicate) {
        return !isEmpty(accepted(predicate));
    }

    /** Returns whether every element passes, stopping early; true when empty. O(n) work. */
    public boolean allMatch(PLongPredicate predicate) {
        return isEmpty(rejected(predicate));
    }

    /** Returns whether no element passes, stopping early; true when empty. O(n) work. */
    public boolean noneMatch(PLongPredicate predicate) {
        return isEmpty(accepted(predicate));
    }

    /** Calls {@code action} exactly once per element, in any order and on any thread; never when empty. O(n) work. */
    public void forEach(PLongConsumer action) {
        visit(ACTION, action);
    }

    /**
     * Returns one element. Constant work; after a filter or flatten, that of the elements up to it; O(n) after a scan,
     * or if an input must be stored.
     *
     * @throws IndexOutOfBoundsException if there is no such element
     */
    public long get(long index) {
        return Terminals.get(node, index).bits();
    }

    /**
     * Returns the elements, of which there may be up to 2^31 - 9, in a new Java array; of length 0 when empty. O(n)
     * work.
     */
    public long[] toArray() {
        return (long[]) Terminals.toArray(node);
    }

    /** As {@link #into(long[], int)}, from the start of {@code destination}. */
    public int into(long[] destination) {
        return into(destination, 0);
    }

    /**
     * Writes the elements, which must fit, to {@code destination} from index {@code offset}, and returns their number;
     * 0 when empty. This array may read {@code destination}, and sees its old contents. O(n) work.
     */
    public int into(long[] destination, int offset) {
        return intoArray(destination, offset);
    }

    /**
     * Returns the elements as a sequential stream; empty if this is. A long array of known length is evaluated piece by
     * piece as the stream is consumed, where that calls no function twice. O(n) work.
     */
    public LongStream stream() {
        return StreamChunks.of(node).flatMapToLong(piece -> Arrays.stream((long[]) piece));
    }

    /**
     * Returns two stored rows: the elements that pass, and those that do not, each in order; two empty rows when empty.
     * O(n) work.
     */
    public PNested<PLongArray> partition(PLongPredicate predicate) {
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
    public PLongArray reduceByIndex(PIntArray keys, int bins, long initial, PLongBinaryOperator operator) {
        return reducedByIndex(keys, bins, Sources.array(node.type(), new long[] {initial}), OPERATOR, operator);
    }

    /** Returns this array's reductions in a form that {@link PArray#evaluate} can run together. Constant time. */
    public DeferredLongs deferred() {
        return new DeferredLongs(this);
    }

    Node accepted(PLongPredicate predicate) {
        return Nodes.filter(node, PREDICATE, Objects.requireNonNull(predicate, "predicate"));
    }

    Node rejected(PLongPredicate predicate) {
        Objects.requireNonNull(predicate, "predicate");
        return accepted(value -> !predicate.test(value));
    }

    Node reduction(long initial, PLongBinaryOperator operator) {
        return reduced(repeat(initial, 1), OPERATOR, operator);
    }

    <R> Node collection(Supplier<R> supplier, PObjLongConsumer<R> accumulator, BiConsumer<R, R> combiner) {
        return collected(supplier, ACCUMULATOR, accumulator, combiner);
    }
}
