package dev.parray;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Total;

/** The reductions of an array, described but not yet evaluated. Each method takes constant time. */
public abstract sealed class DeferredReductions permits DeferredNumbers, DeferredReferences {
    final Node node;

    DeferredReductions(Node node) {
        this.node = node;
    }

    /** Defers {@link PArray#count}. */
    public Deferred<Long> count() {
        return Deferred.of(Kind.COUNT, node, Total::count);
    }
}
