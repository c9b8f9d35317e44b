package dev.parray.run;

import dev.parray.fusion.kernel.Plan;
import dev.parray.fusion.plan.Barriers;
import dev.parray.fusion.tree.Node;
import dev.parray.fusion.tree.Total;
import dev.parray.fusion.tree.Trait;

/** Evaluates a reduction over some of its positions, which keep their numbers, and leaves the total unfinished. */
final class PartEvaluation extends Evaluation {
    private final Evaluation whole;
    private final long from;
    private final long to;

    private PartEvaluation(Evaluation whole, boolean ownsCaptured, long from, long to) {
        super(whole.scope, whole.settings, ownsCaptured);
        this.whole = whole;
        this.from = from;
        this.to = to;
    }

    /** The positions of a flattened array are those of its rows. */
    static Total total(Node reduction, long from, long to) {
        boolean ownsCaptured = reduction.shape().has(Trait.CAPTURES_LAZY);
        return Evaluation.of(reduction, whole -> new PartEvaluation(whole, ownsCaptured, from, to).total(reduction));
    }

    @Override
    Total run(Plan.Bound bound) {
        return passOf(bound).part(from, to);
    }

    /** An array that a function captures is needed in full. */
    @Override
    Node intermediate(Node array, Barriers.Rule rule) {
        return whole.intermediate(array, rule);
    }
}
