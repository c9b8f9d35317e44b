package dev.parray.fusion.nest;

import dev.parray.fusion.fold.FloatingSum;
import dev.parray.fusion.fold.Fold;
import dev.parray.fusion.fold.Folds;
import dev.parray.fusion.fold.LeftFold;
import dev.parray.fusion.fold.Monoid;
import dev.parray.fusion.fold.Operators;
import dev.parray.fusion.fold.Packing;
import dev.parray.fusion.fold.State;
import dev.parray.fusion.ir.Builder;
import dev.parray.fusion.ir.Op;
import dev.parray.fusion.ir.Type;
import dev.parray.fusion.ir.Value;
import dev.parray.fusion.ir.Variable;
import dev.parray.fusion.lift.Refusal;
import dev.parray.fusion.lift.Symbol;
import dev.parray.fusion.loop.Body;
import dev.parray.fusion.loop.CountedLoop;
import dev.parray.fusion.loop.CountedLoop.Over;
import dev.parray.fusion.loop.LiftedCalls;
import dev.parray.fusion.loop.Operands;
import dev.parray.fusion.plan.Fuser;
import dev.parray.fusion.plan.Stage;
import dev.parray.fusion.plan.Vertex;
import dev.parray.fusion.tree.Kind;
import dev.parray.fusion.tree.Reductions;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes the loops of pipelines inside a lambda, from the same stages and folds as a pipeline on its own, so a row gets
 * the same bits. A scalar loop takes whatever a vector loop leaves: a short row, a tail, or the rest after a lane that
 * would fail or read past an array. A row longer than one block bails out: its real pipeline then runs, and can be shared.
 */
public final class InnerLoops {
    private final Builder builder;
    private final LiftedCalls calls;
    private final Terms terms;
    private final Value lanes;
    private final boolean vectorises;
    private final boolean masks;
    private final Map<String, Outline> outlines = new LinkedHashMap<>();
    private int written;
    private int depth;
    private boolean repeatsScan;

    /** What an inner loop holds, for {@code explain()}. A depth of 0 is directly inside the main loop. */
    public record Outline(int depth, String stages, Vectors vectors) {}

    /** Which rows an inner loop takes in vectors. */
    public enum Vectors {
        NONE,
        LONG_ROWS,
        ALL_ROWS
    }

    InnerLoops(Builder builder, LiftedCalls calls, Terms terms, Value lanes, Nest.Form form) {
        this.builder = builder;
        this.calls = calls;
        this.terms = terms;
        this.lanes = lanes;
        this.masks = form == Nest.Form.MASKED_ROWS;
        this.vectorises = (masks || form == Nest.Form.VECTOR_ROWS) && builder.lanes() > 1;
    }

    /** The loops written, each before those inside it. */
    public List<Outline> outlines() {
        return List.copyOf(outlines.values());
    }

    /** Whether running the lambda costs more than describing arrays does. */
    public boolean doWork() {
        return written > 0 || repeatsScan;
    }

    /**
     * The number of positions in a row, or 0 where it is not live. Bails out if that is more than one block. A flattened
     * row counts as a whole block, and bails out when it outgrows that.
     */
    public Value length(Vertex row, Value live) {
        if (Flattened.is(row)) {
            return builder.of(Reductions.BLOCK);
        }
        Value extent = builder.select(live, terms.of(row).extent(), builder.of(0L));
        builder.bailIf(builder.less(builder.of((long) Reductions.BLOCK), extent));
        return builder.convert(extent, Type.INT);
    }

    /** Packs a row into {@code array} from the int {@code at}, and returns the index after it. */
    public Value pack(Vertex row, Value live, Value array, Value at) throws Refusal {
        return Flattened.is(row)
                ? packFlattened(row, live, array, at, builder.add(at, builder.of(Reductions.BLOCK)))
                : packFlat(row, live, array, at);
    }

    private Value packFlattened(Vertex flattened, Value live, Value array, Value at, Value limit) throws Refusal {
        Variable next = builder.variable(at, false);
        Vertex packed = Flattened.mapRows(terms, flattened, Type.INT, live, (row, rowLive) -> {
            Value from = builder.get(next);
            if (Flattened.is(row)) {
                builder.set(next, packFlattened(row, rowLive, array, from, limit));
            } else {
                builder.bailIf(builder.less(builder.subtract(limit, from), length(row, rowLive)));
                builder.set(next, packFlat(row, rowLive, array, from));
            }
            return builder.of(0);
        });
        Row loop = new Row(terms.step(Kind.COUNT, Type.INT, null, packed, null, null, live), null);
        loop.run(State.empty(builder, Type.LONG), length(packed, live));
        return builder.get(next);
    }

    private Value packFlat(Vertex row, Value live, Value array, Value at) throws Refusal {
        Vertex sink = terms.step(Kind.PACK, row.type(), null, row, null, null, live);
        State start = new State(builder.convert(at, Type.LONG), builder.of(0L), builder.of(0L));
        return builder.convert(
                new Row(sink, array).run(start, length(row, live)).count(), Type.INT);
    }

    State reduce(Vertex sink, Value live) throws Refusal {
        if (Flattened.is(sink.first())) {
            return reduceFlattened(sink, live);
        }
        Terms.Term input = terms.of(sink.first());
        if (sink.kind() == Kind.COUNT && !input.filtered()) {
            return new State(input.extent(), builder.of(0L), builder.of(0L));
        }
        Row row = new Row(sink, null);
        State total = row.run(State.empty(builder, Folds.valueType(row.sink)), length(sink, live));
        if (sink.kind() != Kind.REDUCE) {
            return total;
        }
        Value initial = row.carry(row.sink);
        Value any = builder.and(live, builder.less(builder.of(0L), total.count()));
        Value both = row.body(builder.of(0L), builder.of(0), false).combine(row.sink, initial, total.value(), any);
        return new State(builder.of(1L), builder.select(any, both, initial), total.extra());
    }

    /** Reduces each row and adds up the results, which is how a flattened array's floating sum is defined. */
    private State reduceFlattened(Vertex sink, Value live) throws Refusal {
        Kind kind = sink.kind();
        if (kind != Kind.COUNT && kind != Kind.SUM) {
            throw new Refusal("takes the " + kind.label() + " of a flatMap, which has no inner loop");
        }
        Type type = sink.type().isFloating() && kind == Kind.SUM ? Type.DOUBLE : Type.LONG;
        Vertex totals = Flattened.mapRows(terms, sink.first(), type, live, (row, rowLive) -> {
            // Rows differ from lane to lane, so the loop over them is no vector loop, even with no loop inside it.
            written++;
            State total = reduce(terms.step(kind, row.type(), null, row, null, null, rowLive), rowLive);
            if (kind == Kind.SUM && type == Type.LONG) {
                Value sign = builder.binary(Op.SHIFT_RIGHT, total.value(), builder.of(63));
                builder.bailIf(builder.and(rowLive, builder.binary(Op.NOT_EQUAL, total.extra(), sign)));
            }
            return kind == Kind.COUNT ? total.count() : total.value();
        });
        State sum = reduce(terms.step(Kind.SUM, type, null, totals, null, null, live), live);
        return kind == Kind.COUNT ? new State(sum.value(), builder.of(0L), builder.of(0L)) : sum;
    }

    Symbol element(Vertex array, Value index, Value live) throws Refusal {
        Value extent = terms.indexed(array, Kind.SLICE).extent();
        builder.bailIf(builder.and(live, builder.not(builder.binary(Op.BELOW, index, extent))));
        Row row = new Row(terms.step(Kind.COUNT, array.type(), null, array, null, null, live), null);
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
            requirePure(Flattened.mapRows(terms, array, Type.INT, builder.of(true), (row, _) -> {
                requirePure(row);
                return builder.of(0);
            }));
            return;
        }
        repeatsScan |= terms.of(array).scans();
        Row row = new Row(terms.step(Kind.COUNT, array.type(), null, array, null, null, builder.of(true)), null);
        builder.begin();
        row.loop(State.empty(builder, Type.LONG), builder.variable(builder.of(0), false), builder.of(0), false, true);
        builder.end();
    }

    /** One inner pipeline. */
    private final class Row implements Operands {
        private final List<Stage> stages;
        private final Stage sink;
        private final @Nullable Value destination;
        private final Map<Stage, LeftFold> prefixes = new HashMap<>();
        private @Nullable Monoid operator;

        Row(Vertex terminal, @Nullable Value destination) {
            this.stages = Fuser.fuse(terminal);
            this.sink = stages.getLast();
            this.destination = destination;
        }

        State run(State start, Value length) throws Refusal {
            if (sink.type() == Type.OBJECT && sink.kind() != Kind.COUNT) {
                throw new Refusal("reduces objects");
            }
            if (depth == FloatingSum.MAX_DEPTH) {
                throw new Refusal("nests pipelines more than " + FloatingSum.MAX_DEPTH + " deep");
            }
            if (sink.kind() == Kind.REDUCE) {
                operator = Operators.recognise(
                        builder, calls, function(sink.vertex()), sink.vertex().signature());
            }
            String label = Stage.describe(stages);
            outlines.putIfAbsent(depth + label, new Outline(depth, label, Vectors.NONE));
            int level = depth++;
            int writtenBefore = ++written;
            Variable[] result = {variable(start.count()), variable(start.value()), variable(start.extra())};
            boolean hasShortForm = stages.stream().anyMatch(Stage::hasShortForm);
            int longestShort = hasShortForm ? Reductions.SHORT_SUM : 2 * builder.lanes() - 1;
            Value isLong = builder.less(builder.of(longestShort), length);
            boolean mayVectorise = vectorises
                    && !terms.of(sink.vertex()).scans()
                    && Folds.whyScalar(sink, operator, builder.lanes()) == null;
            boolean hasLongForm = mayVectorise || hasShortForm;
            Value isShort = hasLongForm ? builder.not(isLong) : builder.of(true);
            builder.begin();
            assign(result, loop(start, variable(builder.of(0)), length, false, true));
            boolean vector = mayVectorise && written == writtenBefore;
            Vectors vectors = !vector ? Vectors.NONE : masks && !hasShortForm ? Vectors.ALL_ROWS : Vectors.LONG_ROWS;
            if (vectors == Vectors.ALL_ROWS) {
                // The scalar form has only shown that no loop lies inside this one.
                builder.end();
                isLong = builder.of(true);
            } else {
                builder.endWhen(isShort);
            }
            if (hasLongForm) {
                builder.begin();
                assign(result, longForm(start, length, vector));
                builder.endWhen(isLong);
                outlines.put(level + label, new Outline(level, label, vectors));
            }
            depth--;
            return new State(builder.get(result[0]), builder.get(result[1]), builder.get(result[2]));
        }

        private State longForm(State start, Value length, boolean vector) throws Refusal {
            Variable counter = variable(builder.of(0));
            State state = vector ? loop(start, counter, length, true, false) : start;
            state = loop(state, counter, length, false, false);
            return sink.isFloatingSum()
                    ? new State(state.count(), builder.invoke(FloatingSum.DRAIN, lanes()), state.extra())
                    : state;
        }

        /** Each depth has its own lanes, since a sum may be taken while the one around it is open. */
        private Value lanes() {
            return builder.call(FloatingSum.LANES_AT, lanes, builder.of(Math.max(depth - 1, 0)));
        }

        State loop(State start, Variable counter, Value length, boolean vector, boolean isShort) throws Refusal {
            Value last = builder.subtract(length, builder.of(1));
            Fold.Site site = new Fold.Site(builder, sink, vector, start, builder.of(isShort), last);
            Fold fold = sink.isFloatingSum()
                    ? new FloatingSum(site, lanes(), counter, true)
                    : destination != null ? new Packing(site, destination) : Folds.open(site, operator);
            for (Stage stage : stages) {
                if (stage.role() == Stage.Role.PREFIX) {
                    State empty = State.empty(builder, stage.type());
                    Fold.Site prefix = new Fold.Site(builder, stage, false, empty, site.isShort(), last);
                    prefixes.put(stage, (LeftFold) Folds.open(prefix, null));
                }
            }
            boolean masked = vector && masks;
            boolean isTail = !vector && !isShort && vectorises;
            Over over = isShort || masked || isTail ? Over.SHORT_ROW : Over.LONG_ROW;
            CountedLoop loop = new CountedLoop(builder, counter, masked ? roundedUp(length) : length, vector, over);
            Body body = body(builder.of(0L), loop.offset(), vector);
            if (masked) {
                body.under(builder.less(body.offsets(), length));
            }
            for (Stage stage : stages) {
                if (stage.isSequential()) {
                    (stage.role() == Stage.Role.SINK ? fold : prefix(stage)).add(body, loop);
                } else if (terms.of(stage.vertex()).payload() instanceof Symbol.Foreign(Flattened.PerRow function)) {
                    Value live = body.live(stage);
                    body.define(stage, function.write(terms.vertex(body.symbol(stage.first()), live), live));
                } else if (!stage.isRepeatable()) {
                    body.compute(stage);
                }
            }
            loop.close();
            return fold.close();
        }

        /** An end that lets in the last, partial vector, and one vector of an empty row, which spares a branch. */
        private Value roundedUp(Value length) {
            return builder.add(builder.binary(Op.MAX, length, builder.of(1)), builder.of(builder.lanes() - 1));
        }

        Body body(Value base, Value offset, boolean vector) {
            return new Body(builder, this, calls, base, offset, vector);
        }

        private Variable variable(Value initial) {
            return builder.variable(initial, false);
        }

        private void assign(Variable[] result, State state) {
            builder.set(result[0], state.count());
            builder.set(result[1], state.value());
            builder.set(result[2], state.extra());
        }

        private LeftFold prefix(Stage stage) {
            return Objects.requireNonNull(prefixes.get(stage));
        }

        @Override
        public Value offset(Vertex vertex) {
            return terms.of(vertex).offset();
        }

        @Override
        public Value step(Vertex vertex) {
            return terms.of(vertex).step();
        }

        @Override
        public Value extent(Vertex vertex) {
            return terms.of(vertex).extent();
        }

        @Override
        public Value data(Vertex vertex) throws Refusal {
            return calls.lifter().reference(function(vertex));
        }

        @Override
        public Symbol function(Vertex vertex) {
            return Objects.requireNonNull(terms.of(vertex).payload());
        }

        @Override
        public Value buffered(Stage stage, Value offsets) {
            throw new IllegalStateException("an inner loop has one step");
        }

        @Override
        public Value carry(Stage stage) {
            return State.fromBits(builder, offset(stage.vertex().second()), stage.type());
        }

        @Override
        public Value firstOffset(Stage prefix) {
            return prefix(prefix).firstOffset();
        }
    }
}
