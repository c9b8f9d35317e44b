package dev.parray.fusion.fold;

import dev.parray.fusion.ir.Storage;
import dev.parray.fusion.ir.Type;
import dev.parray.fusion.ir.Value;
import dev.parray.fusion.ir.Variable;
import dev.parray.fusion.lift.Refusal;
import dev.parray.fusion.loop.Body;
import dev.parray.fusion.loop.CountedLoop;

/** Writes the elements side by side into an array, from the index that is the state's count. */
public final class Packing extends Fold {
    /** How much longer than its elements the array must be, since a whole vector is written at a time. */
    public static final int SLACK = 64;

    private final Value array;
    private final Variable next;

    public Packing(Site site, Value array) {
        super(site);
        this.array = array;
        this.next = builder.variable(builder.convert(before.count(), Type.INT), false);
    }

    @Override
    void take(Body body, CountedLoop loop, Value live) throws Refusal {
        Value element = body.value(stage.first());
        builder.set(
                next, builder.append(Storage.arrayOf(stage.type()), array, builder.get(next), element, live, vector));
    }

    @Override
    public State close() {
        return new State(builder.convert(builder.get(next), Type.LONG), before.value(), before.extra());
    }
}
