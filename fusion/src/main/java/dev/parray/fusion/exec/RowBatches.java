package dev.parray.fusion.exec;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.expr.Trait;
import dev.parray.fusion.pass.CachedPlan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reduces a flattened array whose rows cannot be reduced apart: a {@code collect} would need a container for each, and an
 * operator that is not associative the total of all before. So some rows at a time are packed, reduced and dropped.
 */
public final class RowBatches {
    private static final int FIRST_ROWS = 16;
    private static final int GROWTH = 8;

    /** What a batch aims at: enough to share, and still in the cache. */
    private static final long ELEMENTS = 1 << 18;

    private RowBatches() {}

    /** Whether a reduction, or each of several in one loop, reads a flattened array and must go this way. */
    public static boolean appliesTo(Node reduction) {
        if (reduction.kind() == Kind.TOGETHER) {
            return appliesTo(reduction.second());
        }
        return reduction.first().shape().has(Trait.FLATTENED)
                && (reduction.kind() == Kind.COLLECT
                        || (reduction.hasFunction() && reduction.signature().isInOrder()));
    }

    /** The batches depend on the rows' lengths alone, so the same containers are merged on every run. */
    static Total total(Node joined, Evaluation evaluation) {
        List<Node> reductions = Grouping.parts(joined, Kind.TOGETHER);
        Node array = reductions.getFirst().first();
        CachedPlan.Bound packing = evaluation.stage(Terminals.packing(Rowwise.outermostRowsOf(array), array.type()));
        long rows = packing.root().extent();
        // A scan before the rows cannot start in the middle.
        long size = packing.pass().scans() ? rows : FIRST_ROWS;
        Total[] totals = null;
        long from = 0;
        do {
            long to = from + Math.min(size, rows - from);
            Node batch = evaluation.packBatch(packing, from, to);
            totals = add(reductions, totals, batch, evaluation);
            size = Math.clamp(size * ELEMENTS / Math.max(batch.length(), 1), 1, Math.clamp(size * GROWTH, 1, ELEMENTS));
            // A dry run learns no length, and has seen all that there is to see.
            from = batch.length() == Node.UNKNOWN ? rows : to;
        } while (from < rows);
        return Total.of(totals);
    }

    private static Total[] add(List<Node> reductions, Total @Nullable [] earlier, Node batch, Evaluation evaluation) {
        Node[] overBatch = new Node[reductions.size()];
        for (int i = 0; i < overBatch.length; i++) {
            Node reduction = reductions.get(i);
            Node start = earlier != null && reduction.signature().isInOrder()
                    ? Nodes.replicate(batch.type(), earlier[i].bits(), 1)
                    : reduction.second();
            overBatch[i] = reduction.withInputs(batch, start);
        }
        Total[] totals = new Grouping(overBatch).evaluate(evaluation);
        for (int i = 0; earlier != null && i < totals.length; i++) {
            totals[i] =
                    CachedPlan.of(overBatch[i]).pass().sink(0).reduction().merge(overBatch[i], earlier[i], totals[i]);
        }
        return totals;
    }
}
