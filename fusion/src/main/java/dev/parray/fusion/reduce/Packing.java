package dev.parray.fusion.reduce;

import dev.parray.fusion.codegen.Body;
import dev.parray.fusion.codegen.CountedLoop;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Refusal;

/** Writes the elements side by side into an array, from the index that is the state's count. */
public final class Packing extends Fold {
    /** How much longer than its elements the array must be, since a whole vector is written at a time. */
    public static final int SLACK = 64;

    private final IrValue array;
    private final Variable next;

    public Packing(Site site, IrValue array) {
        super(site);
        this.array = array;
        this.next = builder.variable(builder.convert(before.count(), Type.INT), false);
    }

    @Override
    void take(Body body, CountedLoop loop, IrValue live) throws Refusal {
        IrValue element = body.value(stage.first());
        builder.set(
                next, builder.append(Storage.arrayOf(stage.type()), array, builder.get(next), element, live, vector));
    }

    @Override
    public State close() {
        return new State(builder.convert(builder.get(next), Type.LONG), before.value(), before.extra());
    }
}
