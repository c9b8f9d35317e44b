package dev.parray;

import dev.parray.fusion.exec.Terminals;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.keys.Distinct;
import dev.parray.fusion.sort.Sorting;
import dev.parray.fusion.sort.TopIndices;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * What the arrays of the four primitive types have in common.
 *
 * @param <A> the type of this array
 */
public abstract sealed class PNumberArray<A extends PArray> extends PSequence<A>
        permits PIntArray, PLongArray, PFloatArray, PDoubleArray {
    PNumberArray(Node node) {
        super(node);
    }

    /** Asked of the class and not the node, so that it is a constant wherever the class is known. */
    abstract boolean isIntegral();

    /** Returns the mean, which is right however large the sum; nothing when empty. O(n) work. */
    public OptionalDouble average() {
        return Results.average(total(Kind.COUNTED_SUM), isIntegral());
    }

    /** Returns the first index of the value that {@code min()} gives; nothing when empty. O(n) work. */
    public OptionalLong argMin() {
        return Results.position(total(Kind.ARG_MIN));
    }

    /** Returns the first index of the value that {@code max()} gives; nothing when empty. O(n) work. */
    public OptionalLong argMax() {
        return Results.position(total(Kind.ARG_MAX));
    }

    /** As {@link #into(MemorySegment, long)}, from the start of {@code destination}. */
    public long into(MemorySegment destination) {
        return into(destination, 0);
    }

    /**
     * Writes the elements, which must fit, to {@code destination} in native byte order, and returns their number; 0
     * when empty. This array may read {@code destination}, and sees its old contents. O(n) work.
     *
     * @param offset where to start, counted in elements and not in bytes
     * @throws IllegalArgumentException if the segment is read-only
     */
    public long into(MemorySegment destination, long offset) {
        if (Objects.requireNonNull(destination, "destination").isReadOnly()) {
            throw new IllegalArgumentException("the destination is read-only: " + destination);
        }
        Storage storage = segmentStorage();
        return Terminals.into(node, storage, destination, offset, destination.byteSize() / storage.bytes());
    }

    /**
     * Returns the elements, stored, in the order of {@code Arrays.sort}: -0.0 before 0.0, and NaN last. Empty if this
     * is. O(n) work.
     */
    public A sorted() {
        return stored(Sorting.sorted(node));
    }

    /**
     * Returns the index of each element of {@link #sorted}, stored; equal elements keep their order. Empty if this is.
     * O(n) work.
     */
    public PIntArray sortedIndices() {
        return of(Sorting.sortedIndices(node));
    }

    /**
     * Returns the indices of the {@code count} largest elements, or of all if there are fewer, stored. The largest
     * comes first, the earlier of two equal ones first, 0.0 before -0.0, and NaN last. Empty if this is. O(n) work.
     *
     * @throws IllegalArgumentException if {@code count} is negative
     */
    public PIntArray topIndices(int count) {
        return of(TopIndices.of(node, count));
    }

    /**
     * Returns the first occurrence of each value, stored and in order. As in streams, all NaNs are one value, and 0.0
     * and -0.0 are two. Empty if this is. O(n) work.
     */
    public A distinct() {
        return stored(Distinct.of(node));
    }

    private Storage segmentStorage() {
        return switch (node.type()) {
            case INT -> Storage.INT_SEGMENT;
            case LONG -> Storage.LONG_SEGMENT;
            case FLOAT -> Storage.FLOAT_SEGMENT;
            default -> Storage.DOUBLE_SEGMENT;
        };
    }
}
