package dev.parray.fusion.codegen;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Refusal;
import dev.parray.fusion.jit.lift.Signature;
import dev.parray.fusion.jit.lift.Symbol;
import dev.parray.fusion.plan.Stage;
import dev.parray.fusion.reduce.FloatingSum;
import dev.parray.fusion.reduce.State;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates the pipelines inside a lambda, as {@linkplain RowLoop inner loops}. A row longer than one block bails out:
 * its real pipeline then runs, and can be shared.
 */
public final class InnerLoops {
    private final Builder builder;
    private final LiftedCalls calls;
    private final Terms terms;
    private final Nesting nesting;
    private boolean repeatsScan;

    InnerLoops(Builder builder, LiftedCalls calls, Terms terms, Nesting nesting) {
        this.builder = builder;
        this.calls = calls;
        this.terms = terms;
        this.nesting = nesting;
    }

    /** Whether running the lambda costs more than describing arrays does. */
    public boolean doWork() {
        return nesting.hasLoopsSince(0) || repeatsScan;
    }

    /**
     * The number of positions in a row, or 0 where it is not live. Bails out if that is more than one block. A
     * flattened row counts as a whole block, and bails out when it outgrows that.
     */
    public IrValue length(Vertex row, IrValue live) {
        if (Flattened.is(row)) {
            return builder.of(Reductions.BLOCK);
        }
        IrValue extent = builder.select(live, terms.of(row).extent(), builder.of(0L));
        builder.bailIf(builder.less(builder.of((long) Reductions.BLOCK), extent));
        return builder.convert(extent, Type.INT);
    }

    /** Packs a row into {@code array} from the int {@code at}, and returns the index after it. */
    public IrValue pack(Vertex row, IrValue live, IrValue array, IrValue at) throws Refusal {
        return Flattened.is(row)
                ? packFlattened(row, live, array, at, builder.add(at, builder.of(Reductions.BLOCK)))
                : packFlat(row, live, array, at);
    }

    private IrValue packFlattened(Vertex flattened, IrValue live, IrValue array, IrValue at, IrValue limit)
            throws Refusal {
        Variable next = builder.variable(at, false);
        Vertex packed = Flattened.mapRows(terms, flattened, Kind.MAP, live, (row, rowLive) -> {
            IrValue from = builder.get(next);
            if (Flattened.is(row)) {
                builder.set(next, packFlattened(row, rowLive, array, from, limit));
            } else {
                builder.bailIf(builder.less(builder.subtract(limit, from), length(row, rowLive)));
                builder.set(next, packFlat(row, rowLive, array, from));
            }
            return new Symbol.Computed(builder.of(0));
        });
        RowLoop loop = rowLoop(terms.step(Kind.COUNT, Type.INT, null, packed, null, null, live), null);
        loop.run(State.empty(builder, Type.LONG), length(packed, live));
        return builder.get(next);
    }

    private IrValue packFlat(Vertex row, IrValue live, IrValue array, IrValue at) throws Refusal {
        Vertex sink = terms.step(Kind.PACK, row.type(), null, row, null, null, live);
        State start = new State(builder.convert(at, Type.LONG), builder.of(0L), builder.of(0L));
        return builder.convert(
                rowLoop(sink, array).run(start, length(row, live)).count(), Type.INT);
    }

    State reduce(Vertex terminal, IrValue live) throws Refusal {
        boolean isFlattened = Flattened.is(terminal.first());
        Vertex sink = isFlattened ? overRows(terminal, live) : terminal;
        Terms.Term input = terms.of(sink.first());
        if (sink.kind() == Kind.COUNT && !isFlattened && !input.filtered()) {
            return new State(input.extent(), builder.of(0L), builder.of(0L));
        }
        RowLoop row = rowLoop(sink, null);
        State total = row.run(row.start(row.sink), length(sink, live));
        if (isFlattened) {
            builder.bailIf(builder.and(live, builder.less(total.count(), builder.of(0L))));
        }
        if (row.sink.reduction() instanceof FloatingSum sum) {
            return sum.finishInNest(builder, total, live);
        }
        if (sink.input(1) == null || sink.isInOrder()) {
            return total;
        }
        IrValue initial = row.carry(row.sink);
        IrValue any = builder.and(live, builder.less(builder.of(0L), total.count()));
        IrValue both = row.body(builder.of(0L), builder.of(0), false).combine(row.sink, initial, total.value(), any);
        return new State(builder.of(1L), builder.select(any, both, initial), total.extra());
    }

    /** As {@code Reductions.overRows}: the same reduction, of what it gives for each row without its initial value. */
    private Vertex overRows(Vertex sink, IrValue live) throws Refusal {
        if (sink.isInOrder()) {
            throw new Refusal("reduces a flatMap with an operator that is not associative");
        }
        Signature signature = sink.hasFunction() ? sink.signature() : null;
        Symbol operator = terms.of(sink).payload();
        Vertex totals = Flattened.mapRows(terms, sink.first(), Kind.ROW_TOTALS, live, (row, rowLive) -> {
            nesting.noteRowWork();
            return new Symbol.Foreign(
                    reduce(terms.step(sink.kind(), sink.type(), signature, row, null, operator, rowLive), rowLive));
        });

        return terms.step(sink.kind(), sink.type(), signature, totals, sink.input(1), operator, live);
    }

    Symbol element(Vertex array, IrValue index, IrValue live) throws Refusal {
        IrValue extent = terms.indexed(array, Kind.SLICE).extent();
        builder.bailIf(builder.and(live, builder.not(builder.binary(Op.BELOW, index, extent))));
        RowLoop row = rowLoop(terms.step(Kind.COUNT, array.type(), null, array, null, null, live), null);
        Body body = row.body(index, builder.of(0), false).under(live);
        for (Stage stage : row.stages) {
            if (!stage.isRepeatable() && stage.role() != Stage.Role.SINK) {
                body.compute(stage);
            }
        }
        return body.symbol(row.sink.first());
    }

    /** Refuses an array unless all its functions lift, so that nobody can tell how often it is evaluated. */
    void requirePure(Vertex array) throws Refusal {
        if (Flattened.is(array)) {
            requirePure(Flattened.mapRows(terms, array, Kind.MAP, builder.of(true), (row, _) -> {
                requirePure(row);
                return new Symbol.Computed(builder.of(0));
            }));
            return;
        }
        repeatsScan |= terms.of(array).scans();
        RowLoop row = rowLoop(terms.step(Kind.COUNT, array.type(), null, array, null, null, builder.of(true)), null);
        builder.begin();
        row.loop(
                State.empty(builder, Type.LONG),
                builder.variable(builder.of(0), false),
                builder.of(0),
                RowLoop.Rounds.FEW_ELEMENTS,
                true);
        builder.end();
    }

    private RowLoop rowLoop(Vertex terminal, @Nullable IrValue destination) {
        return new RowLoop(builder, calls, terms, nesting, terminal, destination);
    }
}
