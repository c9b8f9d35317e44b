package dev.parray.fusion.fold;

import dev.parray.fusion.ir.Type;
import dev.parray.fusion.ir.Value;
import dev.parray.fusion.ir.Variable;
import dev.parray.fusion.lift.Refusal;
import dev.parray.fusion.loop.Body;
import dev.parray.fusion.loop.CountedLoop;
import dev.parray.fusion.tree.Kind;

/**
 * Folds from left to right with the user's operator, which needs no identity: the first element starts it. For a scan
 * it also gives the running value, and for a prescan it keeps the first element's offset plus one in the state's extra.
 */
public final class LeftFold extends Fold {
    private final Variable total;
    private final Variable started;
    private final Variable firstOffset;

    LeftFold(Site site) {
        super(site);
        total = builder.variable(before.value(), false);
        started = builder.variable(builder.not(before.isEmpty(builder)), false);
        firstOffset = builder.variable(builder.convert(before.extra(), Type.INT), false);
    }

    @Override
    void take(Body body, CountedLoop loop, Value live) throws Refusal {
        Value element = body.value(stage.first());
        Value previous = builder.get(total);
        Value isStarted = builder.get(started);
        Value continues = builder.and(live, isStarted);
        builder.begin();
        builder.set(total, body.combine(stage, previous, element, builder.of(true)));
        builder.endWhen(continues);
        Value starts = builder.and(live, builder.not(isStarted));
        builder.begin();
        builder.set(total, element);
        builder.set(started, builder.of(true));
        builder.set(firstOffset, builder.add(loop.offset(), builder.of(1)));
        builder.endWhen(starts);
        body.define(stage, stage.kind() == Kind.PRESCAN ? previous : builder.get(total));
    }

    /** The offset of the first element so far, or -1. */
    public Value firstOffset() {
        return builder.subtract(builder.get(firstOffset), builder.of(1));
    }

    @Override
    public State close() {
        Value count = builder.select(builder.get(started), builder.of(1L), builder.of(0L));
        return new State(count, builder.get(total), builder.convert(builder.get(firstOffset), Type.LONG));
    }
}
