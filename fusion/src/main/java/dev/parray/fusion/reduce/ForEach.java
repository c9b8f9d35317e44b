package dev.parray.fusion.reduce;

import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.lift.Reason;
import dev.parray.fusion.jit.lift.Refusal;
import org.jspecify.annotations.Nullable;

/** Gives each element to the user's action, in any order. */
final class ForEach extends Reduction {
    static final Reason HAS_EFFECTS =
            new Reason("the action has effects", "do the arithmetic in a map before it, or end in a reduction or into");

    ForEach(Vertex vertex) {
        super(vertex);
    }

    @Override
    public Fold open(Fold.Site site) {
        return new Fold(site) {
            @Override
            @Nullable
            IrValue take(Round round, IrValue live) throws Refusal {
                round.accept(null, live);
                return null;
            }
        };
    }

    @Override
    public Reason whyScalar(boolean filtered, @Nullable Operator operator, int lanes) {
        return HAS_EFFECTS;
    }

    @Override
    public boolean isSequential() {
        return false;
    }
}
