package dev.parray;

import dev.parray.fusion.explain.DryRun;
import dev.parray.fusion.explain.Explanation;
import dev.parray.fusion.expr.Node;

/** How an expression would be evaluated now, in the current context. */
public final class Plan {
    private final Explanation explanation;

    Plan(Node... nodes) {
        this.explanation = DryRun.explain(nodes);
    }

    /** Returns the number of loops over the data. Each is as a rule one round of work for the gang. */
    public int passes() {
        return explanation.passes();
    }

    /** Returns the number of full-length temporary arrays. */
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
