package dev.parray.fusion.expr;

import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Signature;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A node without its arguments, which a kernel finds by {@link #slot()}. Vertices compare by identity. */
public final class Vertex {
    private final int slot;
    private final Kind kind;
    private final Type type;
    private final @Nullable Object variant;
    private final @Nullable Vertex first;
    private final @Nullable Vertex second;

    public Vertex(
            int slot, Kind kind, Type type, @Nullable Object variant, @Nullable Vertex first, @Nullable Vertex second) {
        this.slot = slot;
        this.kind = kind;
        this.type = type;
        this.variant = variant;
        this.first = first;
        this.second = second;
    }

    public int slot() {
        return slot;
    }

    public Kind kind() {
        return kind;
    }

    public Type type() {
        return type;
    }

    /** Input 0 or 1, or null where there is none. */
    public @Nullable Vertex input(int side) {
        return side == 0 ? first : second;
    }

    public Vertex first() {
        return Objects.requireNonNull(first);
    }

    public Vertex second() {
        return Objects.requireNonNull(second);
    }

    public Storage storage() {
        return (Storage) Objects.requireNonNull(variant);
    }

    public Signature signature() {
        return (Signature) Objects.requireNonNull(variant);
    }

    public boolean hasFunction() {
        return variant instanceof Signature;
    }

    /** Whether its operator is not associative, so that it runs as a plain loop does. */
    public boolean isInOrder() {
        return variant instanceof Signature signature && signature.isInOrder();
    }

    /** Whether it is a reduction of a flattened array, which gets a total for each row in place of elements. */
    public boolean takesRowTotals() {
        return first != null && first.kind == Kind.ROW_TOTALS;
    }
}
