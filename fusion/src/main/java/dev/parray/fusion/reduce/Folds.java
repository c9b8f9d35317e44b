package dev.parray.fusion.reduce;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.simd.Machine;
import dev.parray.fusion.plan.Stage;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Picks the fold for a stage. Floating sums and packing need memory as well, so their loops make those themselves. */
public final class Folds {
    private Folds() {}

    /** {@code operator} is what the stage's function is known to be, if anything. */
    public static Fold open(Fold.Site site, @Nullable Operator operator) {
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
            case REDUCE, SCAN, PRESCAN -> byOperator(site, operator);
            default -> throw new IllegalArgumentException(stage.kind() + " is not a fold");
        };
    }

    private static Fold byOperator(Fold.Site site, @Nullable Operator operator) {
        boolean reduces = site.stage().kind() == Kind.REDUCE;
        if (operator == null
                || site.stage().isInOrder()
                || (!site.vector() && (!reduces || site.stage().foldsInRuns()))) {
            return new LeftFold(site);
        }
        return switch (operator) {
            case Operator.InRuns inRuns -> new RunFold(site, inRuns);
            case Monoid monoid -> reduces ? new MonoidFold(site, monoid) : new MonoidPrefix(site, monoid);
        };
    }

    /** Why a sink or a prefix must take its elements one at a time, or null if it can take this many lanes or more. */
    public static @Nullable String whyScalar(Stage stage, @Nullable Operator operator, int lanes) {
        Kind kind = stage.kind();
        if (kind == Kind.COLLECT || kind == Kind.FOR_EACH) {
            return "its action has effects";
        }
        if (stage.isInOrder()) {
            return "its operator is not associative, so it runs in order, as a plain loop";
        }
        if (kind == Kind.REDUCE || kind.isScan()) {
            if (operator == null || (operator == Operator.InRuns.FORMULA && kind == Kind.PRESCAN)) {
                return "its operator has no vector form; +, &, |, ^, min, max and most short floating formulas have one";
            }
            return operator instanceof Operator.InRuns && lanes < Reductions.RUN
                    ? Objects.requireNonNullElse(
                            Machine.whyUnavailable(), "its operator needs vectors of 256 bits or more")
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
