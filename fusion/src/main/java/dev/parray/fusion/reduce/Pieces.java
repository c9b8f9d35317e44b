package dev.parray.fusion.reduce;

import dev.parray.fusion.expr.Total;
import dev.parray.fusion.jit.ir.Storage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The output of a pass whose length was not known: Java arrays in order, joined in constant time. */
public final class Pieces {
    private static final int[] NO_ROWS = {};

    public static final Pieces NONE = new Pieces(null, 0, NO_ROWS, null, null);

    private final @Nullable Object array;
    private final long length;
    private final int[] rowLengths;
    private final @Nullable Pieces left;
    private final @Nullable Pieces right;

    private Pieces(
            @Nullable Object array, long length, int[] rowLengths, @Nullable Pieces left, @Nullable Pieces right) {
        this.array = array;
        this.length = length;
        this.rowLengths = rowLengths;
        this.left = left;
        this.right = right;
    }

    /** A whole array of the given length, which is now this piece's own. */
    static Pieces of(Object array, int length) {
        return new Pieces(array, length, NO_ROWS, null, null);
    }

    /** A copy of the first {@code length} elements of a buffer. */
    static Pieces copyOf(Storage storage, Object buffer, int length) {
        return of(RowBuffer.copy(storage, buffer, length), length);
    }

    /** What a sink that packs has gathered. */
    public static Pieces in(Total packed) {
        return (Pieces) Objects.requireNonNullElse(packed.reference(), NONE);
    }

    /** No elements, but the lengths of some rows. */
    static Pieces ofRowLengths(int[] lengths) {
        return new Pieces(null, 0, lengths, null, null);
    }

    @SuppressWarnings("ReferenceEquality")
    public Pieces then(Pieces next) {
        return this == NONE ? next : next == NONE ? this : new Pieces(null, length + next.length, NO_ROWS, this, next);
    }

    /** The number of elements. */
    public long length() {
        return length;
    }

    /** The elements, if this is a single piece that has any. */
    public @Nullable Object array() {
        return array;
    }

    public int[] rowLengths() {
        return rowLengths;
    }

    /** The single pieces, in order. */
    public List<Pieces> leaves() {
        List<Pieces> leaves = new ArrayList<>();
        ArrayDeque<Pieces> pending = new ArrayDeque<>();
        pending.push(this);
        while (!pending.isEmpty()) {
            Pieces next = pending.pop();
            if (next.left != null && next.right != null) {
                pending.push(next.right);
                pending.push(next.left);
            } else {
                leaves.add(next);
            }
        }
        return leaves;
    }
}
