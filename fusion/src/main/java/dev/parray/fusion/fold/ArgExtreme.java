package dev.parray.fusion.fold;

import dev.parray.fusion.ir.Op;
import dev.parray.fusion.ir.Type;
import dev.parray.fusion.ir.Value;
import dev.parray.fusion.ir.Variable;
import dev.parray.fusion.lift.Refusal;
import dev.parray.fusion.loop.Body;
import dev.parray.fusion.loop.CountedLoop;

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
    void take(Body body, CountedLoop loop, Value live) throws Refusal {
        Value key = monoid.key(builder, body.value(stage.first()), live);
        Value first = builder.convert(seen(), type);
        Value here = vector ? builder.ramp(first, builder.constant(type, 1)) : first;
        Value kept = builder.get(best);
        builder.set(index, builder.select(beats(key, kept), here, builder.get(index)));
        builder.set(best, builder.binary(monoid.op(), kept, key));
    }

    @Override
    public State close() {
        Value key = builder.get(best);
        Value at = builder.get(index);
        if (vector) {
            Value keys = key;
            key = builder.foldLanes(monoid.op(), keys);
            Value nowhere = builder.constant(type, Integer.MAX_VALUE);
            at = builder.foldLanes(Op.MIN, builder.select(builder.equal(keys, key), at, nowhere));
        }
        Value earlier = monoid.key(builder, before);
        Value found = builder.add(before.count(), builder.convert(at, Type.LONG));
        return new State(
                count(),
                monoid.element(builder, builder.binary(monoid.op(), earlier, key)),
                builder.select(beats(key, earlier), found, before.extra()));
    }

    private Value beats(Value key, Value other) {
        return monoid.op() == Op.MIN ? builder.less(key, other) : builder.less(other, key);
    }
}
