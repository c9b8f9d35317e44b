package dev.parray.fusion.exec;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.expr.Trait;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Signature;
import dev.parray.fusion.pass.Pass;
import dev.parray.fusion.plan.Barriers;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/**
 * Evaluates a flattened array without storing it: its maps and filters move inside each row, each row is reduced, and
 * then the rows' results are. The lambdas here are lifted like a user's, so all that becomes one loop nest.
 */
final class Rowwise {
    private static final Signature TO_OBJECT = new Signature(Function.class, "apply", Object.class, Object.class);
    private static final Signature TO_LONG =
            new Signature(ToLongFunction.class, "applyAsLong", long.class, Object.class);
    private static final Signature TO_DOUBLE =
            new Signature(ToDoubleFunction.class, "applyAsDouble", double.class, Object.class);
    private static final Signature TEST = new Signature(Predicate.class, "test", boolean.class, Object.class);
    private static final Signature ACCEPT = new Signature(Consumer.class, "accept", void.class, Object.class);

    // Only a serialisable lambda says where its code is.
    private interface ToObject<T> extends Function<T, Object>, Serializable {}

    private interface ToLong<T> extends ToLongFunction<T>, Serializable {}

    private interface ToDouble<T> extends ToDoubleFunction<T>, Serializable {}

    private interface Test extends Predicate<Total>, Serializable {}

    private interface Action extends Consumer<Node>, Serializable {}

    private final Node rows;
    private final Type type;
    private final List<Node> overRows = new ArrayList<>();

    private Rowwise(Node rows, Type type) {
        this.rows = rows;
        this.type = type;
    }

    /** Whether a reduction, or each of several in one loop, reads a flattened array and can go row by row. */
    static boolean appliesTo(Node reduction) {
        return reduction.kind() == Kind.TOGETHER
                ? appliesTo(reduction.second())
                : reduction.first().shape().has(Trait.FLATTENED)
                        && !Barriers.renumbers(reduction.kind(), 0, reduction.first());
    }

    static Total total(Node joined, Evaluation evaluation) {
        List<Node> reductions = Grouping.parts(joined, Kind.TOGETHER);
        Node array = reductions.getFirst().first();
        Rowwise rowwise = new Rowwise(reductions.size() > 1 ? settled(rowsOf(array)) : rowsOf(array), array.type());
        List<Function<Total[], Total>> finishes = new ArrayList<>();
        for (Node reduction : reductions) {
            finishes.add(rowwise.plan(reduction));
        }
        Total[] outer = new Grouping(rowwise.overRows.toArray(new Node[0])).evaluate(evaluation);
        Total[] totals = new Total[finishes.size()];
        for (int i = 0; i < totals.length; i++) {
            totals[i] = finishes.get(i).apply(outer);
        }
        return totals.length == 1 ? totals[0] : new Total(0, 0, 0, totals);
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
                    ? map(rows, (Node row) -> Nodes.map(row, signature, function))
                    : map(rows, (Node row) -> Nodes.filter(row, signature, function));
        }
        return rows;
    }

    /** The rows of the first of several flattens in a chain, with the later ones moved inside them. */
    static Node outermostRowsOf(Node flattened) {
        Type type = flattened.type();
        Node rows = rowsOf(flattened);
        while (rows.shape().has(Trait.FLATTENED)) {
            rows = map(rowsOf(rows), (Node row) -> Nodes.flatten(row, type));
        }
        return rows;
    }

    /** Rows that may each be evaluated more than once. */
    static Node settled(Node rows) {
        return map(rows, (Node row) -> Terminals.settle(row));
    }

    /** Adds the reductions over rows that one reduction needs, and gives how its result follows from theirs. */
    private Function<Total[], Total> plan(Node reduction) {
        return switch (reduction.kind()) {
            case COUNT -> counted(map(rows, (Node row) -> of(Kind.COUNT, row)), _ -> Pass.NOTHING);
            case SUM -> sum(map(rows, (Node row) -> of(Kind.SUM, row)));
            case COUNTED_SUM -> countedSum(map(rows, (Node row) -> of(Kind.COUNTED_SUM, row)));
            case WRAPPING_SUM -> wrappingSum();
            case MIN -> extreme(Kind.MIN, map(rows, (Node row) -> of(Kind.MIN, row)));
            case MAX -> extreme(Kind.MAX, map(rows, (Node row) -> of(Kind.MAX, row)));
            case FIRST -> first(map(rows, (Node row) -> of(Kind.FIRST, row)));
            case FOR_EACH -> forEach(reduction.signature(), reduction.payload());
            default -> throw new IllegalArgumentException(reduction.kind() + " cannot go row by row");
        };
    }

    private Function<Total[], Total> countedSum(Node totals) {
        Function<Total[], Total> sum = sum(totals);
        if (!type.isFloating()) {
            return counted(totals, sum);
        }
        int shrunk = add(Kind.SUM, toDouble(totals, (Total total) -> total.shrunkSum()));
        return counted(totals, outer -> new Total(0, sum.apply(outer).bits(), outer[shrunk].bits(), null));
    }

    private Function<Total[], Total> counted(Node totals, Function<Total[], Total> value) {
        int count = add(Kind.SUM, toLong(totals, (Total total) -> total.count()));
        return outer -> {
            Total total = value.apply(outer);
            return new Total(outer[count].exactSum(), total.bits(), total.extra(), null);
        };
    }

    private Function<Total[], Total> wrappingSum() {
        int sum = add(
                Kind.WRAPPING_SUM,
                toLong(rows, (Node row) -> of(Kind.WRAPPING_SUM, row).bits()));
        return outer -> outer[sum];
    }

    private Function<Total[], Total> forEach(Signature signature, Object action) {
        Action visit = row -> Terminals.evaluate(Reductions.forEach(row, signature, action));
        overRows.add(Reductions.forEach(rows, ACCEPT, visit));
        return _ -> Pass.NOTHING;
    }

    private Function<Total[], Total> sum(Node totals) {
        if (type.isFloating()) {
            int sum = add(Kind.SUM, toDouble(totals, (Total total) -> total.asDouble()));
            return outer -> outer[sum];
        }
        // One row's sum may overflow where the whole does not.
        AtomicLong overflow = new AtomicLong();
        int sum = add(Kind.SUM, toLong(totals, (Total total) -> total.splitSum(overflow)));
        return outer -> new Total(0, outer[sum].bits(), outer[sum].extra() + overflow.get(), null);
    }

    private Function<Total[], Total> extreme(Kind kind, Node totals) {
        Node found = present(totals);
        int best = add(
                kind,
                switch (type) {
                    case FLOAT -> toDouble(found, (Total total) -> total.asFloat());
                    case DOUBLE -> toDouble(found, (Total total) -> total.asDouble());
                    default -> toLong(found, (Total total) -> total.bits());
                });
        return outer -> type == Type.FLOAT
                ? new Total(outer[best].count(), Float.floatToRawIntBits((float) outer[best].asDouble()), 0, null)
                : outer[best];
    }

    private Function<Total[], Total> first(Node totals) {
        if (type == Type.OBJECT) {
            int first = add(Kind.FIRST, present(totals));
            return outer -> (Total) Objects.requireNonNullElse(outer[first].reference(), Pass.NOTHING);
        }
        int first = add(Kind.FIRST, toLong(present(totals), (Total total) -> total.bits()));
        return outer -> outer[first];
    }

    private int add(Kind kind, Node perRow) {
        overRows.add(Reductions.of(kind, perRow));
        return overRows.size() - 1;
    }

    private static Total of(Kind kind, Node row) {
        return Terminals.evaluate(Reductions.of(kind, row));
    }

    private static Node present(Node totals) {
        Test isPresent = total -> !total.isEmpty();
        return Nodes.filter(totals, TEST, isPresent);
    }

    private static <T> Node map(Node input, ToObject<T> function) {
        return Nodes.map(input, TO_OBJECT, function);
    }

    private static <T> Node toLong(Node input, ToLong<T> function) {
        return Nodes.map(input, TO_LONG, function);
    }

    private static <T> Node toDouble(Node input, ToDouble<T> function) {
        return Nodes.map(input, TO_DOUBLE, function);
    }
}
