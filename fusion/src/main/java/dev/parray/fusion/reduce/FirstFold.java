package dev.parray.fusion.reduce;

import dev.parray.fusion.codegen.Body;
import dev.parray.fusion.codegen.CountedLoop;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Refusal;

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
    void take(Body body, CountedLoop loop, IrValue live) throws Refusal {
        if (!vector) {
            IrValue value = body.value(stage.first());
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
