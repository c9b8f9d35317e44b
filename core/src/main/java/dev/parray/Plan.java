package dev.parray;

import dev.parray.fusion.explain.DryRun;
import dev.parray.fusion.explain.Explanation;
import dev.parray.fusion.expr.Node;

/** How an expression would be evaluated now, in the current context; or how {@link PArray#explainRun some work} was. */
public final class Plan {
    private final Explanation explanation;

    Plan(Node... nodes) {
        this.explanation = DryRun.explain(nodes);
    }

    Plan(Explanation explanation) {
        this.explanation = explanation;
    }

    /**
     * Returns the number of fused loops over the data. Each is as a rule one round of work for the gang. The work of a
     * sort or a keyed operation itself is not among them: the text lists it as an algorithm.
     */
    public int passes() {
        return explanation.passes();
    }

    /**
     * Returns the number of temporary arrays, each of which the text names. The pieces in which a filtered or flattened
     * array is first packed count as one. Results, buffers of up to 4,096 elements, and what a function allocates for
     * itself do not count.
     */
    public int intermediates() {
        return explanation.intermediates();
    }

    /** Returns the plan as a graph in Graphviz's DOT language. */
    public String toDot() {
        return explanation.toDot();
    }

    /** Returns each loop, what is fused into it, and whether it runs as SIMD or why not. */
    @Override
    public String toString() {
        return explanation.toString();
    }
}
