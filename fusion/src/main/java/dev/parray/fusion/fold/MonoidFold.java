package dev.parray.fusion.fold;

import dev.parray.fusion.ir.Value;
import dev.parray.fusion.ir.Variable;
import dev.parray.fusion.lift.Refusal;
import dev.parray.fusion.loop.Body;
import dev.parray.fusion.loop.CountedLoop;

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
    void take(Body body, CountedLoop loop, Value live) throws Refusal {
        Value key = monoid.key(builder, body.value(stage.first()), live);
        builder.set(keys, builder.binary(monoid.op(), builder.get(keys), key));
    }

    @Override
    public State close() {
        Value key = vector ? builder.foldLanes(monoid.op(), builder.get(keys)) : builder.get(keys);
        Value all = builder.binary(monoid.op(), monoid.key(builder, before), key);
        return new State(count(), monoid.element(builder, all), before.extra());
    }
}
