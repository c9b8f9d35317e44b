package dev.parray.fusion.reduce;

import dev.parray.fusion.codegen.Body;
import dev.parray.fusion.codegen.CountedLoop;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Refusal;

/** The running fold by a {@link Monoid} in a vector loop: a logarithmic scan within each vector, and one carry. */
final class MonoidPrefix extends Fold {
    private final Monoid monoid;
    private final Variable carried;

    MonoidPrefix(Site site, Monoid monoid) {
        super(site);
        this.monoid = monoid;
        this.carried = builder.variable(monoid.key(builder, before), true);
    }

    @Override
    void take(Body body, CountedLoop loop, IrValue live) throws Refusal {
        Op op = monoid.op();
        IrValue identity = builder.constant(monoid.keyType(), monoid.identity());
        IrValue local = builder.get(builder.variable(monoid.key(builder, body.value(stage.first()), live), true));
        for (int distance = 1; distance < builder.lanes(); distance *= 2) {
            local = builder.binary(op, local, builder.slide(local, distance, builder.lanes(), identity));
        }
        IrValue carry = builder.get(carried);
        IrValue shown = stage.kind() == Kind.SCAN ? local : builder.slide(local, 1, builder.lanes(), identity);
        body.define(stage, monoid.elementOrNeutral(builder, builder.binary(op, carry, shown)));
        builder.set(carried, builder.binary(op, carry, builder.spread(local, builder.lanes() - 1)));
    }

    @Override
    public State close() {
        IrValue key = builder.lane(builder.get(carried), 0);
        return new State(count(), monoid.element(builder, key), before.extra());
    }
}
