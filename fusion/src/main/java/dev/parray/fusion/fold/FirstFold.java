package dev.parray.fusion.fold;

import dev.parray.fusion.ir.Value;
import dev.parray.fusion.ir.Variable;
import dev.parray.fusion.lift.Refusal;
import dev.parray.fusion.loop.Body;
import dev.parray.fusion.loop.CountedLoop;

/** Ends the loop at the first element. A vector loop only stops at its vector, and the scalar loop then takes it. */
final class FirstFold extends Fold {
    private final Variable found;
    private final Variable element;

    FirstFold(Site site) {
        super(site);
        found = builder.variable(before.count(), false);
        element = builder.variable(before.value(), false);
    }

    @Override
    void take(Body body, CountedLoop loop, Value live) throws Refusal {
        if (!vector) {
            Value value = body.value(stage.first());
            builder.begin();
            builder.set(found, builder.of(1L));
            builder.set(element, value);
            builder.endWhen(live);
        }
        loop.leaveIf(live);
    }

    @Override
    public State close() {
        return new State(builder.get(found), builder.get(element), before.extra());
    }
}
