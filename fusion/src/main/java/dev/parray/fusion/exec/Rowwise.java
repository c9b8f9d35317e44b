package dev.parray.fusion.exec;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.expr.Trait;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Signature;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Evaluates a flattened array without storing it: its maps and filters move inside each row, each row is reduced, and the
 * same reduction merges the rows' totals. The lambdas here are lifted like a user's, so all that becomes one loop nest.
 */
final class Rowwise {
    private static final Signature TO_OBJECT = new Signature(Function.class, "apply", Object.class, Object.class);
    private static final Signature ACCEPT = new Signature(Consumer.class, "accept", void.class, Object.class);

    // Only a serialisable lambda says where its code is.
    private interface OfRow extends Function<Node, Object>, Serializable {}

    private interface Action extends Consumer<Node>, Serializable {}

    private Rowwise() {}

    /** Whether a reduction, or each of several in one loop, reads a flattened array and can go row by row. */
    static boolean appliesTo(Node reduction) {
        return reduction.kind() == Kind.TOGETHER
                ? appliesTo(reduction.second())
                : reduction.first().shape().has(Trait.FLATTENED) && !RowBatches.appliesTo(reduction);
    }

    static Total total(Node joined, Evaluation evaluation) {
        List<Node> reductions = Grouping.parts(joined, Kind.TOGETHER);
        Node rows = outermostRowsOf(reductions.getFirst().first());
        rows = reductions.size() > 1 ? settled(rows) : rows;
        Node[] overRows = new Node[reductions.size()];
        for (int i = 0; i < overRows.length; i++) {
            overRows[i] = overRows(reductions.get(i), rows);
        }
        return Total.of(new Grouping(overRows).evaluate(evaluation));
    }

    private static Node overRows(Node reduction, Node rows) {
        Kind kind = reduction.kind();
        if (!reduction.hasFunction()) {
            OfRow total = row -> Terminals.evaluate(Reductions.of(kind, row));
            return Reductions.overRows(reduction, rows, TO_OBJECT, total);
        }
        Signature signature = reduction.signature();
        Object function = reduction.payload();
        if (kind == Kind.FOR_EACH) {
            Action visit = row -> Terminals.evaluate(Reductions.forEach(row, signature, function));
            return Reductions.forEach(rows, ACCEPT, visit);
        }
        OfRow fold = row -> Terminals.evaluate(Reductions.fold(row, signature, function));
        return Reductions.overRows(reduction, rows, TO_OBJECT, fold);
    }

    /** The rows of a flattened array, as an array of nodes. */
    static Node rowsOf(Node flattened) {
        ArrayDeque<Node> steps = new ArrayDeque<>();
        Node node = flattened;
        for (; node.kind() != Kind.FLATTEN; node = node.first()) {
            steps.push(node);
        }
        Node rows = node.first();
        for (Node step : steps) {
            Signature signature = step.signature();
            Object function = step.payload();
            rows = step.kind() == Kind.MAP
                    ? map(rows, row -> Nodes.map(row, signature, function))
                    : map(rows, row -> Nodes.filter(row, signature, function));
        }
        return rows;
    }

    /** The rows of the first of several flattens in a chain, with the later ones moved inside them. */
    static Node outermostRowsOf(Node flattened) {
        Type type = flattened.type();
        Node rows = rowsOf(flattened);
        while (rows.shape().has(Trait.FLATTENED)) {
            rows = map(rowsOf(rows), row -> Nodes.flatten(row, type));
        }
        return rows;
    }

    /** Rows that may each be evaluated more than once. */
    static Node settled(Node rows) {
        return map(rows, row -> Terminals.settle(row));
    }

    private static Node map(Node input, OfRow function) {
        return Nodes.map(input, TO_OBJECT, function);
    }
}
