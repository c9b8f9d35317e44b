package dev.parray.fusion.expr;

import dev.parray.gang.work.Scope;
import org.jspecify.annotations.Nullable;

/**
 * The terminal operation in whose functions a node was built. That tells an array which a function makes for one element
 * from one that was there before, and may be read for every element.
 */
public final class Birthplace {
    /** The attachment of a scope that may belong to a terminal operation. */
    public interface Holder {
        @Nullable
        Birthplace birthplace();
    }

    private final @Nullable Birthplace enclosing;

    public Birthplace(@Nullable Birthplace enclosing) {
        this.enclosing = enclosing;
    }

    static @Nullable Birthplace current() {
        return Scope.current().attachment() instanceof Holder holder ? holder.birthplace() : null;
    }

    /** Whether a node that is not a leaf was built in this operation, or in one inside it. */
    public boolean hasMade(Node node) {
        Birthplace place = node.birthplace();
        while (place != null && !place.equals(this)) {
            place = place.enclosing;
        }
        return place != null;
    }
}
