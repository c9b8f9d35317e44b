package dev.parray.fusion.expr;

import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Examination;
import dev.parray.fusion.jit.lift.Signature;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Builds the nodes that describe arrays. Each takes constant time, and checks the lengths that are known. */
@SuppressWarnings("EnumOrdinal") // Every leaf looks its shape up in a table.
public final class Nodes {
    private static final Shape[] RANGES = leaves(Kind.RANGE);
    private static final Shape[] UNIT_RANGES = leaves(Kind.UNIT_RANGE);
    private static final Shape[] REPLICATES = leaves(Kind.REPLICATE);
    private static final Shape[] STORED = storedLeaves();

    private Nodes() {}

    /** {@code length} ints or longs that count up by one from {@code first}. */
    public static Node range(Type type, long first, long length) {
        return new Node(UNIT_RANGES[type.ordinal()], null, null, null, first, 1, length);
    }

    /** {@code length} ints or longs: {@code first + i * step}, wrapping round. */
    public static Node range(Type type, long first, long step, long length) {
        return new Node((step == 1 ? UNIT_RANGES : RANGES)[type.ordinal()], null, null, null, first, step, length);
    }

    /** One number {@code length} times. Floats and doubles are given by their raw bits. */
    public static Node replicate(Type type, long bits, long length) {
        return new Node(REPLICATES[type.ordinal()], null, null, null, bits, 0, length);
    }

    /** A view of {@code length} elements of an array or a segment, which must have them, from element {@code offset}. */
    public static Node stored(Storage storage, Object data, long offset, long length) {
        return new Node(STORED[storage.ordinal()], null, null, data, offset, 1, length);
    }

    /** Stands for an array of {@code length} of which only a stored part will be read, the one from index {@code from}. */
    public static Node window(Node part, long from, long length) {
        return stored(part.storage(), part.payload(), part.offset() - from, length);
    }

    public static Node map(Node input, Signature signature, Object function) {
        return step(Kind.MAP, signature.result(), signature, input, null, function, 0);
    }

    /** Pairs the elements of two arrays of equal length, which may differ in type. */
    public static Node zip(Node left, Node right, Signature signature, Object function) {
        return step(Kind.ZIP, signature.result(), signature, left, right, function, 0);
    }

    public static Node filter(Node input, Signature signature, Object predicate) {
        return step(Kind.FILTER, input.type(), signature, input, null, predicate, 0);
    }

    /** The positions of {@code values} at which the ints in {@code flags} are not zero. Neither may be filtered. */
    public static Node keep(Node values, Node flags) {
        return step(Kind.KEEP, values.type(), null, values, flags, null, 0);
    }

    /** Elements {@code from} up to {@code to}; throws {@link IndexOutOfBoundsException} unless they exist. */
    public static Node slice(Node input, long from, long to) {
        long length = input.length();
        if (from < 0 || from > to || (length != Node.UNKNOWN && to > length)) {
            throw new IndexOutOfBoundsException("slice [" + from + ", " + to + ") is out of bounds"
                    + (length == Node.UNKNOWN ? "" : " for length " + length));
        }
        if (input.kind().isLeaf()) {
            Object data = input.kind() == Kind.STORED ? input.payload() : null;
            return new Node(
                    input.shape(), null, null, data, input.offset() + from * input.step(), input.step(), to - from);
        }
        Shape shape = Shape.of(Kind.SLICE, input.type(), null, input.shape(), null, null);
        return new Node(shape, input, null, null, from, to, length == Node.UNKNOWN ? Node.UNKNOWN : to - from);
    }

    public static Node reverse(Node input) {
        return step(Kind.REVERSE, input.type(), null, input, null, null, 0);
    }

    /** {@code source[indices[i]]}, for int indices. An index out of range throws when it is reached. */
    public static Node gather(Node source, Node indices) {
        return step(Kind.GATHER, source.type(), null, indices, source, null, 0);
    }

    public static Node append(Node left, Node right) {
        return step(Kind.APPEND, left.type(), null, left, right, null, 0);
    }

    /** The inclusive or exclusive scan from the one element of {@code initial}, a replicate or a stored array. */
    public static Node scan(Node input, Node initial, boolean inclusive, Signature signature, Object operator) {
        Signature ordered = Examination.of(signature, operator).ordering(signature);
        return step(inclusive ? Kind.SCAN : Kind.PRESCAN, input.type(), ordered, input, initial, operator, 0);
    }

    /** Joins rows in order. Each element of {@code rows} is a {@link Node} whose elements have the given type. */
    public static Node flatten(Node rows, Type type) {
        return step(Kind.FLATTEN, type, null, rows, null, null, 0);
    }

    /**
     * An array that can only be described once a terminal operation runs. That operation stores {@code input}, unless
     * it is a leaf, and goes on with what {@code describe} makes of it: an array of the given type that is not filtered.
     */
    public static Node derived(Node input, Type type, UnaryOperator<Node> describe) {
        return step(Kind.DERIVED, type, null, input, null, describe, 0);
    }

    public static Node step(
            Kind kind,
            Type type,
            @Nullable Object variant,
            Node first,
            @Nullable Node second,
            @Nullable Object payload,
            long offset) {
        Shape function = variant instanceof Signature ? Functions.shapeOf(Objects.requireNonNull(payload)) : null;
        Shape shape = Shape.of(kind, type, variant, first.shape(), second == null ? null : second.shape(), function);
        return new Node(shape, first, second, payload, offset, 0, extent(kind, first, second));
    }

    private static long extent(Kind kind, Node first, @Nullable Node second) {
        if (kind == Kind.FLATTEN || kind == Kind.DERIVED) {
            return Node.UNKNOWN;
        }
        if (second == null || (kind != Kind.ZIP && kind != Kind.APPEND)) {
            return kind == Kind.REVERSE ? first.length() : first.extent();
        }
        long left = first.length();
        long right = second.length();
        if (left == Node.UNKNOWN || right == Node.UNKNOWN) {
            return Node.UNKNOWN;
        }
        if (kind == Kind.ZIP && left != right) {
            throw new IllegalArgumentException("cannot zip arrays of lengths " + left + " and " + right);
        }
        if (kind == Kind.APPEND && left + right < 0) {
            throw new IllegalArgumentException(
                    "lengths " + left + " and " + right + " add up to more than a long holds");
        }
        return kind == Kind.ZIP ? left : left + right;
    }

    private static Shape[] leaves(Kind kind) {
        Type[] types = Type.values();
        Shape[] shapes = new Shape[types.length];
        for (Type type : types) {
            shapes[type.ordinal()] = new Shape(kind, type, null, null, null, null);
        }
        return shapes;
    }

    private static Shape[] storedLeaves() {
        Storage[] storages = Storage.values();
        Shape[] shapes = new Shape[storages.length];
        for (Storage storage : storages) {
            shapes[storage.ordinal()] = new Shape(Kind.STORED, storage.type(), storage, null, null, null);
        }
        return shapes;
    }
}
