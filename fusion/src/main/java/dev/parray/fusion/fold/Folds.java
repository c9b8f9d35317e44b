package dev.parray.fusion.fold;

import dev.parray.fusion.ir.Op;
import dev.parray.fusion.ir.Type;
import dev.parray.fusion.plan.Stage;
import dev.parray.fusion.tree.Kind;
import org.jspecify.annotations.Nullable;

/** Picks the fold for a stage. Floating sums and packing need memory as well, so their loops make those themselves. */
public final class Folds {
    private Folds() {}

    /** {@code operator} is what the stage's function is known to be, if anything. */
    public static Fold open(Fold.Site site, @Nullable Monoid operator) {
        Stage stage = site.stage();
        Type type = stage.type();
        return switch (stage.kind()) {
            case COUNT -> new Fold(site);
            case SUM, COUNTED_SUM -> new IntegerSum(site);
            case WRAPPING_SUM -> new MonoidFold(site, new Monoid(Op.ADD, type));
            case MIN -> new MonoidFold(site, new Monoid(Op.MIN, type));
            case MAX -> new MonoidFold(site, new Monoid(Op.MAX, type));
            case ARG_MIN -> new ArgExtreme(site, new Monoid(Op.MIN, type));
            case ARG_MAX -> new ArgExtreme(site, new Monoid(Op.MAX, type));
            case FIRST -> new FirstFold(site);
            case REDUCE -> operator == null ? new LeftFold(site) : new MonoidFold(site, operator);
            case SCAN, PRESCAN ->
                operator == null || !site.vector() ? new LeftFold(site) : new MonoidPrefix(site, operator);
            default -> throw new IllegalArgumentException(stage.kind() + " is not a fold");
        };
    }

    /** Why a sink or a prefix must take its elements one at a time, or null if it can take vectors. */
    public static @Nullable String whyScalar(Stage stage, @Nullable Monoid operator) {
        Kind kind = stage.kind();
        if (kind == Kind.COLLECT || kind == Kind.FOR_EACH) {
            return "its action has effects";
        }
        if (kind == Kind.REDUCE || kind.isScan()) {
            boolean lacksIdentity = kind == Kind.PRESCAN && stage.type().isFloating();
            return operator == null || lacksIdentity
                    ? "its operator may depend on order; integer +, &, | and ^, and min and max, do not"
                    : null;
        }
        boolean counts = kind == Kind.ARG_MIN || kind == Kind.ARG_MAX;
        return counts && stage.mask() != null ? "it numbers the elements that a filter keeps" : null;
    }

    /** The type of the value in a stage's state. */
    public static Type valueType(Stage stage) {
        return switch (stage.kind()) {
            case SUM, COUNTED_SUM -> stage.type().isFloating() ? Type.DOUBLE : Type.LONG;
            case COUNT, BUFFER, PACK, PACK_ROWS -> Type.LONG;
            default -> stage.type();
        };
    }
}
