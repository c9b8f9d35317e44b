package dev.parray.fusion.remote;

import dev.parray.fusion.exec.Evaluation;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.pass.CachedPlan;
import dev.parray.fusion.plan.Barriers;

/** Evaluates a reduction over some of its positions, which keep their numbers, and leaves the total unfinished. */
final class PartEvaluation extends Evaluation {
    private final Evaluation whole;
    private final long from;
    private final long to;

    private PartEvaluation(Evaluation whole, long from, long to) {
        super(whole.scope, whole.settings, whole.ownsCaptured);
        this.whole = whole;
        this.from = from;
        this.to = to;
    }

    /** The positions of a flattened array are those of its rows. */
    static Total total(Node reduction, long from, long to) {
        return Evaluation.of(reduction, whole -> new PartEvaluation(whole, from, to).total(reduction));
    }

    @Override
    protected Total run(CachedPlan.Bound bound) {
        return passOf(bound).part(from, to);
    }

    /** An array that a function captures is needed in full. */
    @Override
    public Node intermediate(Node array, Barriers.Rule rule) {
        return whole.intermediate(array, rule);
    }
}
