package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The lanes that follow one path through a function. A branch splits them in two and a join puts them together. They
 * remember how they came about, so that a join of both halves is the whole again, and so that a value is chosen by the
 * branch's own condition, which may be uniform where the mask is not.
 */
final class Lanes {
    private final Builder builder;
    /** The nearest lanes that hold all of these; null at the start of a function or of a loop's body. */
    private final @Nullable Lanes parent;
    /** Picks these lanes from the parent's. */
    private final IrValue condition;
    /** What a join is made of; empty for other lanes. */
    private final List<Lanes> parts;

    private final IrValue mask;
    private final int depth;
    private @Nullable Lanes sibling;
    private boolean gone;

    private Lanes(Builder builder, @Nullable Lanes parent, IrValue condition, List<Lanes> parts) {
        this.builder = builder;
        this.parent = parent;
        this.condition = condition;
        this.parts = parts;
        this.mask = parent == null ? condition : builder.and(parent.mask, condition);
        this.depth = parent == null ? 0 : parent.depth + 1;
    }

    static Lanes of(Builder builder, IrValue mask) {
        return new Lanes(builder, null, mask, List.of());
    }

    IrValue mask() {
        return mask;
    }

    /** Whether no branch has narrowed these lanes since the start of the function or the loop's body. */
    boolean isWhole() {
        return parent == null;
    }

    boolean hasSameStartAs(Lanes other) {
        return commonParent(this, other) != null;
    }

    /** The lanes in which the condition holds. Their {@link #rest} are the others. */
    Lanes where(IrValue holds) {
        Lanes taken = new Lanes(builder, this, holds, List.of());
        Lanes rest = new Lanes(builder, this, builder.not(holds), List.of());
        taken.sibling = rest;
        rest.sibling = taken;
        return taken;
    }

    Lanes rest() {
        return Objects.requireNonNull(sibling);
    }

    /** Notes that the kernel has bailed out if there was such a lane, so that a join need not wait for these. */
    void markGone() {
        gone = true;
        parts.forEach(Lanes::markGone);
        if (sibling != null && sibling.gone && parent != null) {
            parent.markGone();
        }
    }

    /** A condition that picks these lanes from those of {@code ancestor}, and means nothing in other lanes. */
    IrValue within(Lanes ancestor) {
        return this == ancestor ? builder.of(true) : builder.and(parent().within(ancestor), condition);
    }

    /** Whether {@link #within} is likely to be a simpler condition for these lanes than for the others. */
    boolean isSimplerThan(Lanes other) {
        return parts.isEmpty() == other.parts.isEmpty() ? depth < other.depth : parts.isEmpty();
    }

    /** The nearest lanes that hold all of the given ones, which have the same start. */
    static Lanes around(List<Lanes> all) {
        Lanes ancestor = all.getFirst();
        for (Lanes lanes : all) {
            ancestor = Objects.requireNonNull(commonParent(ancestor, lanes));
        }
        return ancestor;
    }

    /** The union of disjoint lanes that have the same start. */
    static Lanes join(List<Lanes> all) {
        List<Lanes> parts = new ArrayList<>();
        Map<List<Lanes>, Lanes> knownJoins = new HashMap<>();
        all.forEach(lanes -> lanes.addTo(parts, knownJoins));
        Lanes known = parts.size() == 1 ? parts.getFirst() : knownJoins.get(parts);
        if (known != null) {
            return known;
        }
        Lanes ancestor = around(parts);
        Builder builder = ancestor.builder;
        IrValue condition = builder.of(false);
        for (Lanes part : parts) {
            condition = builder.or(condition, part.within(ancestor));
        }
        return new Lanes(builder, ancestor, condition, List.copyOf(parts));
    }

    private void addTo(List<Lanes> union, Map<List<Lanes>, Lanes> knownJoins) {
        if (!parts.isEmpty()) {
            knownJoins.put(parts, this);
            parts.forEach(part -> part.addTo(union, knownJoins));
        } else if (sibling != null && (union.remove(sibling) || (sibling.gone && !gone))) {
            parent().addTo(union, knownJoins);
        } else {
            union.add(this);
        }
    }

    private static @Nullable Lanes commonParent(Lanes first, Lanes second) {
        Lanes left = first;
        Lanes right = second;
        while (left != right) {
            if (left.depth == 0 && right.depth == 0) {
                return null;
            } else if (left.depth >= right.depth) {
                left = left.parent();
            } else {
                right = right.parent();
            }
        }
        return left;
    }

    private Lanes parent() {
        return Objects.requireNonNull(parent);
    }
}
