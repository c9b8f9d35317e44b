package dev.parray.fusion.expr;

import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Signature;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One immutable step of a lazy expression. It is a single class, with its {@link Kind} as a value, so that binding a
 * tree to a plan and reading its arguments from a kernel need no dispatch. Nodes compare by identity.
 */
public final class Node {
    /** The extent or length of a node that has to be evaluated to find it. */
    public static final long UNKNOWN = -1;

    private final Shape shape;
    private final @Nullable Node first;
    private final @Nullable Node second;
    private final @Nullable Object payload;
    private final long offset;
    private final long step;
    private final long extent;
    private final @Nullable Birthplace birthplace;

    Node(
            Shape shape,
            @Nullable Node first,
            @Nullable Node second,
            @Nullable Object payload,
            long offset,
            long step,
            long extent) {
        this.shape = shape;
        this.first = first;
        this.second = second;
        this.payload = payload;
        this.offset = offset;
        this.step = step;
        this.extent = extent;
        this.birthplace = shape.isLazy() ? Birthplace.current() : null;
    }

    public Shape shape() {
        return shape;
    }

    public Kind kind() {
        return shape.kind();
    }

    /** The element type; for a terminal node, that of its input. */
    public Type type() {
        return shape.type();
    }

    /** Input 0 or 1, or null where there is none. */
    public @Nullable Node input(int side) {
        return side == 0 ? first : second;
    }

    public Node first() {
        return Objects.requireNonNull(first);
    }

    public Node second() {
        return Objects.requireNonNull(second);
    }

    /** The function, or the array or segment that is read or written. */
    public Object payload() {
        return Objects.requireNonNull(payload);
    }

    /** The index at which stored data or a slice starts, a range's first value, or the bits of a replicated value. */
    public long offset() {
        return offset;
    }

    /** A range's step, or the end of a slice. */
    public long step() {
        return step;
    }

    /** The number of positions, those that a filter rejects included, or {@link #UNKNOWN}. */
    public long extent() {
        return extent;
    }

    /** The number of elements, or {@link #UNKNOWN}. */
    public long length() {
        return shape.has(Trait.SPARSE) ? UNKNOWN : extent;
    }

    @Nullable
    Birthplace birthplace() {
        return birthplace;
    }

    /** The layout of {@link #payload()}, for a node that reads or writes memory. */
    public Storage storage() {
        return (Storage) Objects.requireNonNull(shape.variant());
    }

    /** Whether it is a view of a Java array or a segment. */
    public boolean isStored() {
        return kind() == Kind.STORED;
    }

    /** Whether it is a view of a Java array of its own element type. */
    public boolean isPlainArray() {
        return kind() == Kind.STORED && storage() == Storage.arrayOf(type());
    }

    /** How to call {@link #payload()}, for a node that has a function. */
    public Signature signature() {
        return (Signature) Objects.requireNonNull(shape.variant());
    }

    public boolean hasFunction() {
        return shape.variant() instanceof Signature;
    }

    /** This step over other inputs with the same elements, checked anew now that more lengths may be known. */
    public Node withInputs(Node first, @Nullable Node second) {
        return switch (kind()) {
            case SLICE -> Nodes.slice(first, offset, step);
            case REVERSE -> Nodes.reverse(first);
            default -> Nodes.step(kind(), type(), shape.variant(), first, second, payload, offset);
        };
    }
}
