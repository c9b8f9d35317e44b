package dev.parray.fusion.reduce;

import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Refusal;
import dev.parray.fusion.reduce.ByOperator.Shows;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Folds from left to right with the user's operator, which needs no identity: the first element starts it. For a scan
 * it also gives the running value. Floats and doubles, unless the array is short, are first folded in
 * {@linkplain Reductions#RUN runs}, which is an order that {@link RunFold} can follow.
 *
 * <p>The lower half of the state's extra is the first element's offset plus one, and the upper half says whether a run
 * is open.
 */
public final class LeftFold extends Fold {
    private final Shows shows;
    private final Site site;
    private final Running total;
    private final @Nullable Running run;
    private final Variable firstOffset;

    LeftFold(Site site, Shows shows, boolean inRuns) {
        super(site);
        this.shows = shows;
        this.site = site;
        total = new Running(before.value(), builder.not(before.isEmpty(builder)));
        run = inRuns && !site.isShort().isConstant(1)
                ? new Running(
                        Objects.requireNonNullElse(before.openRun(), before.value()),
                        builder.less(builder.of((long) Integer.MAX_VALUE), before.extra()))
                : null;
        firstOffset = builder.variable(builder.convert(before.extra(), Type.INT), false);
    }

    @Override
    @Nullable
    IrValue take(Round round, IrValue live) throws Refusal {
        IrValue element = round.element();
        IrValue shown = null;
        if (shows == Shows.BEFORE_EACH) {
            shown = soFar(round, live);
            IrValue started = run == null ? total.isStarted() : builder.or(total.isStarted(), run.isStarted());
            builder.begin();
            builder.set(firstOffset, builder.add(round.offset(), builder.of(1)));
            builder.endWhen(builder.and(live, builder.not(started)));
        }
        (run == null ? total : run).take(round, element, live);
        if (shows == Shows.AFTER_EACH) {
            shown = soFar(round, live);
        }
        if (run != null) {
            IrValue ends = endsRun(round.offset());
            builder.begin();
            total.take(round, run.value(), run.isStarted());
            builder.set(run.started, builder.of(false));
            builder.endWhen(ends);
        }
        return shown;
    }

    private IrValue endsRun(IrValue offset) {
        IrValue lastInRun = builder.of(Reductions.RUN - 1);
        IrValue isFull =
                builder.and(builder.equal(builder.and(offset, lastInRun), lastInRun), builder.not(site.isShort()));
        return builder.or(isFull, builder.equal(offset, site.lastOffset()));
    }

    /** The fold of all elements so far, if there are any. */
    private IrValue soFar(Round round, IrValue live) throws Refusal {
        if (run == null) {
            return total.value();
        }
        Running both = new Running(total.value(), total.isStarted());
        both.take(round, run.value(), builder.and(live, run.isStarted()));
        return both.value();
    }

    /** The offset of the first element so far, or -1. */
    public IrValue firstOffset() {
        return builder.subtract(builder.get(firstOffset), builder.of(1));
    }

    @Override
    public State close() {
        IrValue count = builder.convert(total.isStarted(), Type.LONG);
        IrValue extra = builder.convert(builder.get(firstOffset), Type.LONG);
        if (run == null) {
            return new State(count, total.value(), extra);
        }
        IrValue isOpen = builder.binary(Op.SHIFT_LEFT, builder.convert(run.isStarted(), Type.LONG), builder.of(32));
        return new State(count, total.value(), builder.or(extra, isOpen), run.value());
    }

    /** The fold of some elements, or of none yet. */
    private final class Running {
        private final Variable value;
        private final Variable started;

        Running(IrValue value, IrValue started) {
            this.value = builder.variable(value, false);
            this.started = builder.variable(started, false);
        }

        IrValue value() {
            return builder.get(value);
        }

        IrValue isStarted() {
            return builder.get(started);
        }

        void take(Round round, IrValue element, IrValue live) throws Refusal {
            IrValue wasStarted = isStarted();
            IrValue continues = builder.and(live, wasStarted);
            builder.begin();
            builder.set(value, round.combine(value(), element, builder.of(true)));
            builder.endWhen(continues);
            IrValue starts = builder.and(live, builder.not(wasStarted));
            builder.begin();
            builder.set(value, element);
            builder.set(started, builder.of(true));
            builder.endWhen(starts);
        }
    }
}
