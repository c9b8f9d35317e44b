package dev.parray.fusion.reduce;

import static dev.parray.fusion.expr.Reductions.RUN;

import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Refusal;
import dev.parray.fusion.reduce.ByOperator.Shows;
import org.jspecify.annotations.Nullable;

/**
 * A reduce or a scan of floats or doubles in a vector loop, in the order of a {@link LeftFold}. A vector holds whole
 * runs, which are folded side by side and then join the total one after another. Where there is no element, a sum adds
 * -0.0, and any other operator keeps a mask.
 */
final class RunFold extends Fold {
    private final Shows shows;
    private final boolean isSum;
    private final Part nothing;

    /** The same in every lane, as is {@link #started}. */
    private final Variable total;

    private final Variable started;

    /** In each lane, the fold of some elements, if there are any. */
    private record Part(IrValue value, IrValue exists) {}

    RunFold(Site site, Shows shows, Operator.InRuns operator) {
        super(site);
        this.shows = shows;
        isSum = operator == Operator.InRuns.SUM;
        nothing = new Part(before.value().type() == Type.FLOAT ? builder.of(-0f) : builder.of(-0.0), builder.of(isSum));
        Part start = where(builder.not(before.isEmpty(builder)), before.value());
        total = builder.variable(start.value, true);
        started = builder.variable(start.exists, true);
    }

    @Override
    @Nullable
    IrValue take(Round round, IrValue live) throws Refusal {
        Part elements = where(live, round.element());
        Part inRun = elements;
        for (int folded = 1; folded < RUN; folded++) {
            inRun = join(round, previousInRun(inRun), elements);
        }
        Part sum = new Part(builder.get(total), isSum ? nothing.exists : builder.get(started));
        Part beforeRun = sum;
        for (int first = 0; first < builder.lanes(); first += RUN) {
            beforeRun = new Part(
                    builder.splice(beforeRun.value, first, sum.value),
                    builder.splice(beforeRun.exists, first, sum.exists));
            int last = first + RUN - 1;
            sum = join(round, sum, new Part(builder.spread(inRun.value, last), builder.spread(inRun.exists, last)));
        }
        builder.set(total, sum.value);
        builder.set(started, sum.exists);
        return join(round, beforeRun, shows == Shows.BEFORE_EACH ? previousInRun(inRun) : inRun).value;
    }

    private Part where(IrValue exists, IrValue value) {
        return isSum ? new Part(builder.select(exists, value, nothing.value), nothing.exists) : new Part(value, exists);
    }

    private Part join(Round round, Part left, Part right) throws Refusal {
        IrValue both = round.combine(left.value, right.value, builder.of(true));
        return new Part(
                builder.select(right.exists, builder.select(left.exists, both, right.value), left.value),
                builder.or(left.exists, right.exists));
    }

    private Part previousInRun(Part lanes) {
        return new Part(
                builder.slide(lanes.value, 1, RUN, nothing.value), builder.slide(lanes.exists, 1, RUN, nothing.exists));
    }

    @Override
    public State close() {
        return new State(count(), builder.lane(builder.get(total), 0), before.extra());
    }
}
