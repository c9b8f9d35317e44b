package dev.parray;

import dev.parray.function.PFunction;
import dev.parray.function.PIntFunction;
import dev.parray.fusion.exec.Terminals;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.jit.ir.Type;
import java.util.Objects;

/** Turns nodes whose elements are arrays into nested and flattened arrays. */
final class Rows {
    private Rows() {}

    /** No elements of the given type. */
    static Node none(Type type) {
        return Nodes.replicate(type, 0, 0);
    }

    /** Rows that are views of stored data, and so may be read any number of times. */
    static <A extends PArray> PNested<A> views(int count, PIntFunction<A> row, PSequence<A> emptyRow) {
        return new PNested<>(PArray.indices(count).mapToObj(row).node, emptyRow, null);
    }

    /** Rows from a user's function. They may be lazy, and a later function may evaluate its row more than once. */
    static <A extends PArray> PNested<A> nest(Node rows, PSequence<A> emptyRow) {
        PFunction<PArray, PArray> settle = row -> {
            Node settled = Terminals.settle(nodeOf(row));
            return row.wrap(settled);
        };
        return new PNested<>(Nodes.map(rows, PReferenceArray.TO_OBJECT, settle), emptyRow, null);
    }

    static Node join(Node rows, Type type) {
        return Nodes.flatten(nodes(rows), type);
    }

    /** The node behind each row. */
    static Node nodes(Node rows) {
        PFunction<PArray, Node> unwrap = row -> nodeOf(row);
        return Nodes.map(rows, PReferenceArray.TO_OBJECT, unwrap);
    }

    @SuppressWarnings("unchecked") // Every kind of array A is a PSequence<A>.
    static <A extends PArray> PSequence<A> typed(A array) {
        return (PSequence<A>) array;
    }

    private static Node nodeOf(PArray row) {
        return Objects.requireNonNull(row, "a function returned null instead of an array").node;
    }
}
