package dev.parray.fusion.reduce;

import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Reason;
import dev.parray.fusion.jit.simd.Machine;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A {@code reduce}, or the prefixes of a scan, with the user's operator. That has no identity, so the first element starts
 * a range. One that is not associative {@linkplain Vertex#isInOrder runs in order}: each block then starts from the total
 * of all before it.
 */
public final class ByOperator extends Reduction {
    /** Which running value each position gets. */
    enum Shows {
        NOTHING,
        AFTER_EACH,
        BEFORE_EACH
    }

    private final Shows shows;

    ByOperator(Vertex vertex, Shows shows) {
        super(vertex);
        this.shows = shows;
    }

    /** The starting value of a reduce or a scan. */
    public static Total initial(Node node) {
        Node initial = node.second();
        return node.type() == Type.OBJECT
                ? new Total(1, 0, 0, ((Object[]) initial.payload())[(int) initial.offset()])
                : new Total(1, initial.offset(), 0, null);
    }

    /** Combines two totals with the operator of a reduce or a scan, which an empty one never reaches. */
    @SuppressWarnings("unchecked") // The faces built the node with a function of this type.
    public static Total combine(Node node, Total left, Total right) {
        if (left.isEmpty() || right.isEmpty()) {
            return left.isEmpty() ? right : left;
        }
        if (node.type() == Type.OBJECT) {
            var function = (BiFunction<@Nullable Object, @Nullable Object, @Nullable Object>) node.payload();
            return new Total(1, 0, 0, function.apply(left.reference(), right.reference()));
        }
        return new Total(1, node.signature().combine(node.payload(), left.bits(), right.bits()), 0, null);
    }

    @Override
    public Fold open(Fold.Site site) {
        Operator operator = site.operator();
        boolean reduces = shows == Shows.NOTHING;
        if (operator == null || vertex.isInOrder() || (!site.vector() && (!reduces || foldsInRuns()))) {
            return new LeftFold(site, shows, foldsInRuns());
        }
        return switch (operator) {
            case Operator.InRuns inRuns -> new RunFold(site, shows, inRuns);
            case Monoid monoid -> reduces ? new MonoidFold(site, monoid) : new MonoidPrefix(site, shows, monoid);
        };
    }

    @Override
    public Total merge(Node node, Total left, Total right) {
        return vertex.isInOrder() ? right : combine(node, left, right);
    }

    /** The fold of one row of a flattened array has no initial value. */
    @Override
    public Total finish(Node node, Total total) {
        boolean lacksInitial = node.input(1) != null && (!vertex.isInOrder() || total.isEmpty());
        return lacksInitial ? combine(node, initial(node), total) : total;
    }

    @Override
    public @Nullable Reason whyScalar(boolean filtered, @Nullable Operator operator, int lanes) {
        String subject = "the " + vertex.kind().label() + "'s operator";
        if (vertex.isInOrder()) {
            return new Reason(
                    subject + " is not associative, so it runs in order, as a plain loop",
                    "do what you can in a map before it");
        }
        if (operator == null || (operator == Operator.InRuns.FORMULA && shows == Shows.BEFORE_EACH)) {
            return new Reason(
                    subject + " has no vector form", "+, &, |, ^, min, max and most short floating formulas have one");
        }
        return operator instanceof Operator.InRuns && lanes < Reductions.RUN
                ? new Reason(
                        Objects.requireNonNullElse(
                                Machine.whyUnavailable(), subject + " needs vectors of 256 bits or more"),
                        "")
                : null;
    }

    @Override
    public boolean isBracketed() {
        return true;
    }

    /** The steps after a scan go on with the prefixes before a failure. */
    @Override
    public boolean outlastsFailure() {
        return shows != Shows.NOTHING;
    }

    @Override
    public boolean hasShortForm() {
        return foldsInRuns();
    }

    @Override
    public boolean foldsInRuns() {
        return type.isFloating() && !vertex.isInOrder();
    }
}
