package dev.parray.fusion.reduce;

import dev.parray.fusion.codegen.Body;
import dev.parray.fusion.codegen.CountedLoop;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Refusal;

/** The least or greatest element and its first index, counted in elements from the start of the state. */
final class ArgExtreme extends Fold {
    private final Monoid monoid;
    private final Type type;
    private final Variable best;
    private final Variable index;

    ArgExtreme(Site site, Monoid monoid) {
        super(site);
        this.monoid = monoid;
        this.type = monoid.keyType();
        this.best = accumulator(type, monoid.identity());
        // If nothing beats the identity, every element equals it and the first is the answer.
        this.index = accumulator(type, 0);
    }

    @Override
    void take(Body body, CountedLoop loop, IrValue live) throws Refusal {
        IrValue key = monoid.key(builder, body.value(stage.first()), live);
        IrValue first = builder.convert(seen(), type);
        IrValue here = vector ? builder.ramp(first, builder.constant(type, 1)) : first;
        IrValue kept = builder.get(best);
        builder.set(index, builder.select(beats(key, kept), here, builder.get(index)));
        builder.set(best, builder.binary(monoid.op(), kept, key));
    }

    @Override
    public State close() {
        IrValue key = builder.get(best);
        IrValue at = builder.get(index);
        if (vector) {
            IrValue keys = key;
            key = builder.foldLanes(monoid.op(), keys);
            IrValue nowhere = builder.constant(type, Integer.MAX_VALUE);
            at = builder.foldLanes(Op.MIN, builder.select(builder.equal(keys, key), at, nowhere));
        }
        IrValue earlier = monoid.key(builder, before);
        IrValue found = builder.add(before.count(), builder.convert(at, Type.LONG));
        return new State(
                count(),
                monoid.element(builder, builder.binary(monoid.op(), earlier, key)),
                builder.select(beats(key, earlier), found, before.extra()));
    }

    private IrValue beats(IrValue key, IrValue other) {
        return monoid.op() == Op.MIN ? builder.less(key, other) : builder.less(other, key);
    }
}
