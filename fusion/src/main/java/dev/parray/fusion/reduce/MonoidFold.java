package dev.parray.fusion.reduce;

import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Refusal;
import org.jspecify.annotations.Nullable;

/** Folds by a {@link Monoid}, each lane on its own. */
final class MonoidFold extends Fold {
    private final Monoid monoid;
    private final Variable keys;

    MonoidFold(Site site, Monoid monoid) {
        super(site);
        this.monoid = monoid;
        this.keys = accumulator(monoid.keyType(), monoid.identity());
    }

    @Override
    @Nullable
    IrValue take(Round round, IrValue live) throws Refusal {
        IrValue key = monoid.key(builder, round.element(), live);
        builder.set(keys, builder.binary(monoid.op(), builder.get(keys), key));
        return null;
    }

    @Override
    public State close() {
        IrValue key = vector ? builder.foldLanes(monoid.op(), builder.get(keys)) : builder.get(keys);
        IrValue all = builder.binary(monoid.op(), monoid.key(builder, before), key);
        return new State(count(), monoid.element(builder, all), before.extra());
    }
}
