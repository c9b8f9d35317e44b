package dev.parray;

import dev.parray.fusion.exec.Terminals;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.lift.Signature;
import dev.parray.fusion.keys.Bins;
import dev.parray.fusion.keys.Groups;
import java.lang.reflect.Array;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * The operations that rearrange elements without looking at them, which every kind of array has.
 *
 * @param <A> the type of this array
 */
public abstract sealed class PSequence<A extends PArray> extends PArray permits PNumberArray, PReferenceArray {
    PSequence(Node node) {
        super(node);
    }

    @Override
    abstract A wrap(Node other);

    /** Returns the elements of this array and then those of {@code other}. Lazy; no work of its own. */
    public A append(A other) {
        return wrap(Nodes.append(node, Objects.requireNonNull(other, "other").node));
    }

    /**
     * Returns the elements from index {@code from} up to, but not including, {@code to}. Lazy; no work of its own. A
     * filter or flatten before it stops soon after element {@code to}.
     *
     * @throws IndexOutOfBoundsException unless they exist: now if the length is known, and otherwise on evaluation
     */
    public A slice(long from, long to) {
        return wrap(Nodes.slice(node, from, to));
    }

    /** Returns the elements from last to first. Lazy; no work of its own. */
    public A reverse() {
        return wrap(Nodes.reverse(node));
    }

    /**
     * Returns the elements at the given indices, in their order. An index out of range throws
     * {@link IndexOutOfBoundsException} on evaluation. Lazy; constant work per index, plus O(n) if this array must be
     * stored first. Empty if there are no indices.
     */
    public A gather(PIntArray indices) {
        return wrap(Nodes.gather(node, Objects.requireNonNull(indices, "indices").node));
    }

    /**
     * Cuts this array into rows: row {@code r} runs from {@code offsets[r]} up to {@code offsets[r + 1]}. The offsets
     * are checked now, in O(rows) time, and are not copied, so they must not change while the result is in use.
     *
     * @throws IllegalArgumentException unless the offsets run from 0 to the length and never decrease; if the length
     *     is not known, the last offset is checked on evaluation
     */
    public PNested<A> segmentByOffsets(int[] offsets) {
        Bounds bounds = Bounds.checked(Objects.requireNonNull(offsets, "offsets"));
        return new Segmentation<>(this, null, (_, length) -> bounds.covering(length)).rows();
    }

    /** As {@link #segmentByLengths(PLongArray)}, for int lengths. */
    public PNested<A> segmentByLengths(PIntArray lengths) {
        return new Segmentation<>(this, Objects.requireNonNull(lengths, "lengths").node, Bounds::ofLengths).rows();
    }

    /**
     * Cuts this array into rows of the given lengths. Lengths that are negative, or do not add up to this array's,
     * throw {@link IllegalArgumentException} on evaluation. Lazy; O(rows) work.
     */
    public PNested<A> segmentByLengths(PLongArray lengths) {
        return new Segmentation<>(this, Objects.requireNonNull(lengths, "lengths").node, Bounds::ofLengths).rows();
    }

    /**
     * Cuts this array into rows that begin at the given indices; the last runs to the end. Starts that do not begin at
     * 0, that decrease or that lie past the end throw {@link IllegalArgumentException} on evaluation. Only an empty
     * array may have no starts. Lazy; O(rows) work.
     */
    public PNested<A> segmentByStarts(PIntArray starts) {
        return new Segmentation<>(this, Objects.requireNonNull(starts, "starts").node, Bounds::ofStarts).rows();
    }

    /**
     * Cuts this array into rows of {@code width} elements, of which the last may be shorter; no rows when empty. Lazy;
     * no work of its own.
     *
     * @throws IllegalArgumentException unless the width is positive
     */
    public PNested<A> chunked(int width) {
        if (width <= 0) {
            throw new IllegalArgumentException("width must be positive, but is " + width);
        }
        return new Segmentation<>(this, null, (_, length) -> new Bounds.Even(width, length)).rows();
    }

    /**
     * Evaluates this array now and returns a stored snapshot, so that later operations do not compute it again. It may
     * have up to 2^31 - 9 elements. Empty if this is. O(n) work.
     */
    public A materialize() {
        return stored(Terminals.toArray(node));
    }

    /**
     * Returns a stored copy of this array with {@code values[i]} at {@code indices[i]}. Of two writes to one index the
     * later wins. With no indices it is a plain copy. O(n) work, plus constant work per index.
     *
     * @throws IndexOutOfBoundsException if an index is out of range
     * @throws IllegalArgumentException if indices and values differ in length
     */
    public A scatter(PIntArray indices, A values) {
        Objects.requireNonNull(indices, "indices");
        return stored(Bins.scatter(node, indices.node, Objects.requireNonNull(values, "values").node));
    }

    /**
     * Returns {@code groups} stored rows: row {@code k} has the elements whose key is {@code k}, in order. All rows are
     * empty when this array is. O(n + groups) work.
     *
     * @throws IndexOutOfBoundsException if a key is out of range
     * @throws IllegalArgumentException if there is not one key per element
     */
    public PNested<A> groupBy(PIntArray keys, int groups) {
        Objects.requireNonNull(keys, "keys");
        Groups grouped = Groups.of(keys.node, node, Bins.checkCount("groups", groups));
        return Segmentation.of(Rows.typed(stored(grouped.values())), new Bounds.Ints(grouped.offsets()))
                .rows();
    }

    /** An array of this type over a plain Java array. */
    final A stored(Object array) {
        return wrap(Sources.array(node.type(), array));
    }

    final Node mapped(Signature signature, Object mapper) {
        return Nodes.map(node, signature, Objects.requireNonNull(mapper, "mapper"));
    }

    final Node zipped(PArray other, Signature signature, Object operator) {
        Objects.requireNonNull(other, "other");
        return Nodes.zip(node, other.node, signature, Objects.requireNonNull(operator, "operator"));
    }

    final Node scanned(Node initial, boolean inclusive, Signature signature, Object operator) {
        return Nodes.scan(node, initial, inclusive, signature, Objects.requireNonNull(operator, "operator"));
    }

    final Node reduced(Node initial, Signature signature, Object operator) {
        return Reductions.reduce(node, initial, signature, Objects.requireNonNull(operator, "operator"));
    }

    final <R> Node collected(Supplier<R> supplier, Signature signature, Object accumulator, BiConsumer<R, R> combiner) {
        Objects.requireNonNull(supplier, "supplier");
        Objects.requireNonNull(accumulator, "accumulator");
        Objects.requireNonNull(combiner, "combiner");
        return Reductions.collect(node, supplier, signature, accumulator, combiner);
    }

    final A reducedByIndex(PIntArray keys, int bins, Node initial, Signature signature, Object operator) {
        Objects.requireNonNull(keys, "keys");
        Objects.requireNonNull(operator, "operator");
        return stored(Terminals.withCallbacks(
                () -> Bins.reduceByIndex(keys.node, node, bins, initial, signature, operator), keys.node, node));
    }

    final void visit(Signature signature, Object action) {
        Terminals.evaluate(Reductions.forEach(node, signature, Objects.requireNonNull(action, "action")));
    }

    final int intoArray(Object destination, int offset) {
        int capacity = Array.getLength(Objects.requireNonNull(destination, "destination"));
        return (int) Terminals.into(node, Storage.arrayOf(node.type()), destination, offset, capacity);
    }

    static boolean isEmpty(Node array) {
        return Terminals.evaluate(Reductions.of(Kind.FIRST, array)).isEmpty();
    }
}
