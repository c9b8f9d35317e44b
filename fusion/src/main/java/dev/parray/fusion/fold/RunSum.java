package dev.parray.fusion.fold;

import static dev.parray.fusion.tree.Reductions.RUN;

import dev.parray.fusion.ir.Type;
import dev.parray.fusion.ir.Value;
import dev.parray.fusion.ir.Variable;
import dev.parray.fusion.lift.Refusal;
import dev.parray.fusion.loop.Body;
import dev.parray.fusion.loop.CountedLoop;
import dev.parray.fusion.tree.Kind;

/**
 * A reduce or a scan by floating {@code +} in a vector loop, with the additions of a {@link LeftFold}. A vector holds
 * whole runs, which are added up side by side and then join the total one after another. Where there is no element it
 * adds -0.0, which changes no number.
 */
final class RunSum extends Fold {
    private final Value nothing;

    /** The same in every lane. */
    private final Variable total;

    RunSum(Site site) {
        super(site);
        nothing = stage.type() == Type.FLOAT ? builder.of(-0f) : builder.of(-0.0);
        total = builder.variable(builder.select(before.isEmpty(builder), nothing, before.value()), true);
    }

    @Override
    void take(Body body, CountedLoop loop, Value live) throws Refusal {
        Value elements = builder.select(live, body.value(stage.first()), nothing);
        Value inRun = elements;
        for (int added = 1; added < RUN; added++) {
            inRun = builder.add(previousInRun(inRun), elements);
        }
        Value sum = builder.get(total);
        Value beforeRun = sum;
        for (int first = 0; first < builder.lanes(); first += RUN) {
            beforeRun = builder.splice(beforeRun, first, sum);
            sum = builder.add(sum, builder.spread(inRun, first + RUN - 1));
        }
        builder.set(total, sum);
        body.define(stage, builder.add(beforeRun, stage.kind() == Kind.PRESCAN ? previousInRun(inRun) : inRun));
    }

    private Value previousInRun(Value lanes) {
        return builder.slide(lanes, 1, RUN, nothing);
    }

    @Override
    public State close() {
        return new State(count(), builder.lane(builder.get(total), 0), before.extra());
    }
}
