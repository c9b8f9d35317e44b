package dev.parray;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** The reductions that all arrays of numbers have, described but not yet evaluated. Each method takes constant time. */
public abstract sealed class DeferredNumbers extends DeferredReductions
        permits DeferredInts, DeferredLongs, DeferredFloats, DeferredDoubles {
    DeferredNumbers(Node node) {
        super(node);
    }

    /** Defers {@link PNumberArray#average}. */
    public Deferred<OptionalDouble> average() {
        return Deferred.of(
                Kind.COUNTED_SUM, node, sum -> Results.average(sum, node.type().isIntegral()));
    }

    /** Defers {@link PNumberArray#argMin}. */
    public Deferred<OptionalLong> argMin() {
        return Deferred.of(Kind.ARG_MIN, node, Results::position);
    }

    /** Defers {@link PNumberArray#argMax}. */
    public Deferred<OptionalLong> argMax() {
        return Deferred.of(Kind.ARG_MAX, node, Results::position);
    }
}
