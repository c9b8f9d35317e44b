package dev.parray.fusion.codegen;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Refusal;
import dev.parray.fusion.jit.lift.Symbol;
import dev.parray.fusion.reduce.State;

/** Reduces a {@link Flattened} array: each of its rows, and then their results, as a pipeline of its own does. */
final class FlattenedReductions {
    private final Builder builder;
    private final Terms terms;
    private final Nesting nesting;
    private final InnerLoops loops;

    /** Writes the code that turns a row's total into one number. */
    private interface Summary {
        IrValue of(State total, IrValue live) throws Refusal;
    }

    FlattenedReductions(Builder builder, Terms terms, Nesting nesting, InnerLoops loops) {
        this.builder = builder;
        this.terms = terms;
        this.nesting = nesting;
        this.loops = loops;
    }

    State reduce(Vertex sink, IrValue live) throws Refusal {
        return switch (sink.kind()) {
            case COUNT -> {
                Vertex counts = perRow(sink, Type.LONG, live, (total, _) -> total.count());
                yield new State(over(counts, Kind.SUM, live).exactSum(builder, live), builder.of(0L), builder.of(0L));
            }
            case SUM, COUNTED_SUM -> sum(sink, live);
            case MIN -> extreme(sink, Op.MIN, live);
            case MAX -> extreme(sink, Op.MAX, live);
            case FIRST -> first(sink, live);
            default -> throw new Refusal("takes the " + sink.kind().label() + " of a flatMap, which has no inner loop");
        };
    }

    private State sum(Vertex sink, IrValue live) throws Refusal {
        Type type = sink.type().isFloating() ? Type.DOUBLE : Type.LONG;
        Variable count = builder.variable(builder.of(0L), false);
        Vertex sums = perRow(sink, type, live, (total, rowLive) -> {
            builder.set(count, builder.add(builder.get(count), total.count()));
            return type == Type.LONG ? total.exactSum(builder, rowLive) : total.value();
        });
        State sum = over(sums, Kind.SUM, live);
        return new State(builder.get(count), sum.value(), sum.extra());
    }

    private State extreme(Vertex sink, Op op, IrValue live) throws Refusal {
        Variable found = builder.variable(builder.of(false), false);
        Variable best = builder.variable(builder.constant(sink.type(), 0), false);
        Vertex rows = perRow(sink, Type.INT, live, (total, _) -> {
            IrValue both = builder.binary(op, builder.get(best), total.value());
            IrValue better = builder.select(builder.get(found), both, total.value());
            builder.set(best, builder.select(total.isEmpty(builder), builder.get(best), better));
            builder.set(found, builder.or(builder.get(found), builder.not(total.isEmpty(builder))));
            return builder.of(0);
        });
        over(rows, Kind.WRAPPING_SUM, live);
        return new State(builder.convert(builder.get(found), Type.LONG), builder.get(best), builder.of(0L));
    }

    private State first(Vertex sink, IrValue live) throws Refusal {
        Variable element = builder.variable(builder.constant(sink.type(), 0), false);
        Vertex counts = perRow(sink, Type.LONG, live, (total, _) -> {
            builder.set(element, total.value());
            return total.count();
        });
        Inline hasOne = (count, _) -> builder.less(builder.of(0L), ((Symbol.Computed) count).value());
        Vertex found = terms.step(Kind.FILTER, Type.LONG, null, counts, null, new Symbol.Foreign(hasOne), live);
        IrValue count = over(found, Kind.FIRST, live).count();
        return new State(count, builder.get(element), builder.of(0L));
    }

    /** The array of a summary of the sink's reduction for each row. A row that is not live has an empty total. */
    private Vertex perRow(Vertex sink, Type type, IrValue live, Summary summary) throws Refusal {
        return Flattened.mapRows(terms, sink.first(), type, live, (row, rowLive) -> {
            nesting.noteRowWork();
            return summary.of(over(row, sink.kind(), rowLive), rowLive);
        });
    }

    private State over(Vertex array, Kind kind, IrValue live) throws Refusal {
        return loops.reduce(terms.step(kind, array.type(), null, array, null, null, live), live);
    }
}
