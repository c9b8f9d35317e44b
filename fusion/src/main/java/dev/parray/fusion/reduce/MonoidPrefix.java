package dev.parray.fusion.reduce;

import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Refusal;
import dev.parray.fusion.reduce.ByOperator.Shows;
import org.jspecify.annotations.Nullable;

/** The running fold by a {@link Monoid} in a vector loop: a logarithmic scan within each vector, and one carry. */
final class MonoidPrefix extends Fold {
    private final Shows shows;
    private final Monoid monoid;
    private final Variable carried;

    MonoidPrefix(Site site, Shows shows, Monoid monoid) {
        super(site);
        this.shows = shows;
        this.monoid = monoid;
        this.carried = builder.variable(monoid.key(builder, before), true);
    }

    @Override
    @Nullable
    IrValue take(Round round, IrValue live) throws Refusal {
        Op op = monoid.op();
        IrValue identity = builder.constant(monoid.keyType(), monoid.identity());
        IrValue local = builder.get(builder.variable(monoid.key(builder, round.element(), live), true));
        for (int distance = 1; distance < builder.lanes(); distance *= 2) {
            local = builder.binary(op, local, builder.slide(local, distance, builder.lanes(), identity));
        }
        IrValue carry = builder.get(carried);
        IrValue shown = shows == Shows.AFTER_EACH ? local : builder.slide(local, 1, builder.lanes(), identity);
        builder.set(carried, builder.binary(op, carry, builder.spread(local, builder.lanes() - 1)));
        return monoid.elementOrNeutral(builder, builder.binary(op, carry, shown));
    }

    @Override
    public State close() {
        IrValue key = builder.lane(builder.get(carried), 0);
        return new State(count(), monoid.element(builder, key), before.extra());
    }
}
