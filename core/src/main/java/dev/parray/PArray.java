package dev.parray;

import dev.parray.fusion.exec.Terminals;
import dev.parray.fusion.explain.Journal;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;

/**
 * An immutable description of an array, and the factories that start one. Arrays are reusable, and safe to share
 * between threads.
 *
 * <p>A <em>lazy</em> operation returns in constant time, and unless it has a second input or says otherwise, gives an
 * empty array for an empty one. The work that its documentation states, for n elements, is done by each terminal
 * operation that needs its result, fused with the steps around it. {@link PSequence#materialize} stores an array that
 * is to be used many times.
 *
 * <p>Results have the same bits for every thread count and vector width. Functions run on any thread and in any order,
 * and one whose result is not needed may be skipped. If several calls fail, the caller gets the very exception that
 * was thrown, within a pass at the lowest position.
 */
public abstract sealed class PArray permits PSequence {

    final Node node;

    PArray(Node node) {
        this.node = node;
    }

    /** An array of the same type as this one, over another node. */
    abstract PArray wrap(Node other);

    /**
     * Returns the longs from {@code from} up to, but not including, {@code to}; none if {@code from} is past
     * {@code to}. Constant time and space.
     *
     * @throws IllegalArgumentException if there are more than {@code Long.MAX_VALUE}
     */
    public static PLongArray range(long from, long to) {
        return new PLongArray(Nodes.range(Type.LONG, from, Sources.rangeLength(from, to)));
    }

    /** As {@link #range(long, long)}, in steps that count down if negative. A step of 0 is refused. */
    public static PLongArray range(long from, long to, long step) {
        return new PLongArray(Nodes.range(Type.LONG, from, step, Sources.rangeLength(from, to, step)));
    }

    /** As {@link #range(long, long)}, but including {@code to}. */
    public static PLongArray rangeClosed(long from, long to) {
        return new PLongArray(Nodes.range(Type.LONG, from, Sources.closedRangeLength(from, to)));
    }

    /** Haskell's name for {@link #rangeClosed}. */
    public static PLongArray enumFromTo(long from, long to) {
        return rangeClosed(from, to);
    }

    /** Returns the ints from 0 up to, but not including, {@code to}; none unless it is positive. Constant time. */
    public static PIntArray indices(int to) {
        return indices(0, to);
    }

    /** As {@link #range(long, long)}, for ints. */
    public static PIntArray indices(int from, int to) {
        return new PIntArray(Nodes.range(Type.INT, from, Math.max(0L, (long) to - from)));
    }

    /** As {@link #range(long, long, long)}, for ints. */
    public static PIntArray indices(int from, int to, int step) {
        return new PIntArray(Nodes.range(Type.INT, from, step, Sources.rangeLength(from, to, step)));
    }

    /** Returns {@code length} copies of an {@code int}; a negative length is refused. Constant time and space. */
    public static PIntArray replicate(long length, int value) {
        return new PIntArray(PIntArray.repeat(value, Sources.checkLength(length)));
    }

    /** Returns {@code length} copies of a {@code long}; a negative length is refused. Constant time and space. */
    public static PLongArray replicate(long length, long value) {
        return new PLongArray(PLongArray.repeat(value, Sources.checkLength(length)));
    }

    /** Returns {@code length} copies of a {@code float}; a negative length is refused. Constant time and space. */
    public static PFloatArray replicate(long length, float value) {
        return new PFloatArray(PFloatArray.repeat(value, Sources.checkLength(length)));
    }

    /** Returns {@code length} copies of a {@code double}; a negative length is refused. Constant time and space. */
    public static PDoubleArray replicate(long length, double value) {
        return new PDoubleArray(PDoubleArray.repeat(value, Sources.checkLength(length)));
    }

    /**
     * Returns {@code length} uniformly random longs. Element {@code i} depends on {@code seed} and {@code i} alone, on
     * every machine, and is unrelated to that of another kind of random array. Not for cryptography. Lazy; O(n) work.
     */
    public static PLongArray randomLongs(long length, long seed) {
        return RandomArrays.longs(length, seed);
    }

    /** As {@link #randomLongs}, but uniform over the multiples of 2^-52 in [0, 1). */
    public static PDoubleArray randomDoubles(long length, long seed) {
        return RandomArrays.doubles(length, seed);
    }

    /** As {@link #randomLongs}, but normally distributed with mean 0 and variance 1. */
    public static PDoubleArray randomGaussians(long length, long seed) {
        return RandomArrays.gaussians(length, seed);
    }

    /** Returns a view of ints, which each terminal operation reads anew. Constant time. */
    public static PIntArray of(int... values) {
        Objects.requireNonNull(values, "values");
        return new PIntArray(Nodes.stored(Storage.INTS, values, 0, values.length));
    }

    /** Returns a view of longs, which each terminal operation reads anew. Constant time. */
    public static PLongArray of(long... values) {
        Objects.requireNonNull(values, "values");
        return new PLongArray(Nodes.stored(Storage.LONGS, values, 0, values.length));
    }

    /** Returns a view of floats, which each terminal operation reads anew. Constant time. */
    public static PFloatArray of(float... values) {
        Objects.requireNonNull(values, "values");
        return new PFloatArray(Nodes.stored(Storage.FLOATS, values, 0, values.length));
    }

    /** Returns a view of doubles, which each terminal operation reads anew. Constant time. */
    public static PDoubleArray of(double... values) {
        Objects.requireNonNull(values, "values");
        return new PDoubleArray(Nodes.stored(Storage.DOUBLES, values, 0, values.length));
    }

    /** Returns a view of a list, whose size and elements each terminal operation reads anew. Constant time. */
    public static <T> PObjectArray<T> of(List<? extends T> values) {
        return new PObjectArray<>(Objects.requireNonNull(values, "values"));
    }

    /**
     * Returns a view of a segment as ints in native byte order. It may hold more than 2^31 of them, and may belong to
     * a confined arena, in which case work stays on the calling thread. Constant time.
     *
     * @throws IllegalArgumentException if the size is not a whole number of elements
     */
    public static PIntArray ofInts(MemorySegment segment) {
        return new PIntArray(Sources.segment(Storage.INT_SEGMENT, segment));
    }

    /** As {@link #ofInts}, for longs. */
    public static PLongArray ofLongs(MemorySegment segment) {
        return new PLongArray(Sources.segment(Storage.LONG_SEGMENT, segment));
    }

    /** As {@link #ofInts}, for floats. */
    public static PFloatArray ofFloats(MemorySegment segment) {
        return new PFloatArray(Sources.segment(Storage.FLOAT_SEGMENT, segment));
    }

    /** As {@link #ofInts}, for doubles. */
    public static PDoubleArray ofDoubles(MemorySegment segment) {
        return new PDoubleArray(Sources.segment(Storage.DOUBLE_SEGMENT, segment));
    }

    /** Returns a view of bytes as ints from 0 to 255. Constant time. */
    public static PIntArray ofBytes(byte[] bytes) {
        Objects.requireNonNull(bytes, "bytes");
        return new PIntArray(Nodes.stored(Storage.UNSIGNED_BYTES, bytes, 0, bytes.length));
    }

    /** As {@link #ofInts}, for bytes as ints from 0 to 255. */
    public static PIntArray ofBytes(MemorySegment segment) {
        return new PIntArray(Sources.segment(Storage.UNSIGNED_BYTE_SEGMENT, segment));
    }

    /** Returns a view of rows of ints, which may differ in length but may not be null. Constant time. */
    public static PNested<PIntArray> ofRows(int[][] rows) {
        Objects.requireNonNull(rows, "rows");
        return Rows.views(rows.length, row -> of(Sources.checkRow(rows[row], row)), new PIntArray(Rows.none(Type.INT)));
    }

    /** Returns a view of rows of longs, which may differ in length but may not be null. Constant time. */
    public static PNested<PLongArray> ofRows(long[][] rows) {
        Objects.requireNonNull(rows, "rows");
        return Rows.views(
                rows.length, row -> of(Sources.checkRow(rows[row], row)), new PLongArray(Rows.none(Type.LONG)));
    }

    /** Returns a view of rows of floats, which may differ in length but may not be null. Constant time. */
    public static PNested<PFloatArray> ofRows(float[][] rows) {
        Objects.requireNonNull(rows, "rows");
        return Rows.views(
                rows.length, row -> of(Sources.checkRow(rows[row], row)), new PFloatArray(Rows.none(Type.FLOAT)));
    }

    /** Returns a view of rows of doubles, which may differ in length but may not be null. Constant time. */
    public static PNested<PDoubleArray> ofRows(double[][] rows) {
        Objects.requireNonNull(rows, "rows");
        return Rows.views(
                rows.length, row -> of(Sources.checkRow(rows[row], row)), new PDoubleArray(Rows.none(Type.DOUBLE)));
    }

    /**
     * Evaluates those of the results that have no value yet. Reductions over one source share a loop, except those that
     * stop early, and a shared subexpression is computed once. Does nothing if there are none. At most the work of
     * evaluating each.
     */
    public static void evaluate(Deferred<?>... results) {
        Deferred.evaluate(results);
    }

    /** Returns the plan of evaluating the results together; there must be at least one. Evaluates nothing. */
    public static Plan explainTogether(Deferred<?>... results) {
        return Deferred.explain(results);
    }

    /**
     * Runs {@code work} and returns the plan of what it did. This explains the operations that run at once, such as
     * {@code sorted}, {@code groupBy}, {@code into} and {@code forEach}. The plan has no passes if nothing was evaluated.
     * Tasks that the work starts are included; a pipeline inside the function of another is part of that one's pass.
     *
     * <p>It costs the work itself, plus that of {@link #explain} for each of the first 100 passes and algorithms. Later
     * ones are only counted. The plan keeps no data alive. Whatever the work throws is passed on.
     *
     * {@snippet :
     * System.out.println(PArray.explainRun(() -> prices.map(p -> p * 1.2).sorted()));
     * }
     */
    public static Plan explainRun(Runnable work) {
        return new Plan(Journal.record(Objects.requireNonNull(work, "work")));
    }

    /** Returns whether the length is known without evaluating anything; a filter's is not. Constant time. */
    public boolean hasKnownLength() {
        return node.length() != Node.UNKNOWN;
    }

    /**
     * Returns the number of elements; 0 when empty. Constant time where the length is known, and otherwise O(n) work.
     */
    public long count() {
        long length = node.length();
        return length == Node.UNKNOWN ? countUnknown() : length;
    }

    long countUnknown() {
        return total(Kind.COUNT).count();
    }

    final Total total(Kind reduction) {
        return Terminals.evaluate(Reductions.of(reduction, node));
    }

    /**
     * Returns the plan of writing the elements to a new Java array. Evaluates nothing. For a stored result, such as that
     * of {@code sorted}, this is a plain copy: {@link #explainRun} shows how it is made.
     */
    public Plan explain() {
        return new Plan(node);
    }

    /** Returns the type, and the length if it is known. Evaluates nothing. */
    @Override
    public String toString() {
        long length = node.length();
        return getClass().getSimpleName() + "[length " + (length == Node.UNKNOWN ? "unknown" : length) + "]";
    }
}
