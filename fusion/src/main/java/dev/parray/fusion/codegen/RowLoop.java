package dev.parray.fusion.codegen;

import dev.parray.fusion.codegen.CountedLoop.Over;
import dev.parray.fusion.codegen.Nesting.Vectors;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Refusal;
import dev.parray.fusion.jit.lift.Symbol;
import dev.parray.fusion.plan.Fuser;
import dev.parray.fusion.plan.Stage;
import dev.parray.fusion.reduce.ByOperator;
import dev.parray.fusion.reduce.FloatingSum;
import dev.parray.fusion.reduce.Fold;
import dev.parray.fusion.reduce.LeftFold;
import dev.parray.fusion.reduce.Operator;
import dev.parray.fusion.reduce.State;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes the loops of one pipeline inside a lambda, from the same stages and folds as a pipeline on its own, so a row
 * gets the same bits. A scalar loop takes whatever a vector loop leaves: a short row, a tail, or the rest after a lane
 * that would fail or read past an array.
 */
final class RowLoop implements Operands {
    /** What one loop takes in its rounds. */
    enum Rounds {
        MASKED_VECTORS,
        WHOLE_VECTORS,
        FEW_ELEMENTS,
        MANY_ELEMENTS
    }

    final List<Stage> stages;
    final Stage sink;

    private final Builder builder;
    private final LiftedCalls calls;
    private final Terms terms;
    private final Nesting nesting;
    private final @Nullable IrValue destination;
    private final Map<Stage, Fold> folds = new HashMap<>();
    private @Nullable Operator operator;

    /** {@code destination} is the array that the row is packed into, if it is not reduced. */
    RowLoop(
            Builder builder,
            LiftedCalls calls,
            Terms terms,
            Nesting nesting,
            Vertex terminal,
            @Nullable IrValue destination) {
        this.builder = builder;
        this.calls = calls;
        this.terms = terms;
        this.nesting = nesting;
        this.stages = Fuser.fuse(terminal);
        this.sink = stages.getLast();
        this.destination = destination;
    }

    State run(State start, IrValue length) throws Refusal {
        if (sink.type() == Type.OBJECT && sink.kind() != Kind.COUNT) {
            throw new Refusal("reduces objects");
        }
        if (sink.reduction() instanceof ByOperator) {
            operator = Operators.recognise(
                    builder, calls, function(sink.vertex()), sink.vertex().signature());
        }
        int mark = nesting.enter(stages);
        nesting.countWork(length);
        Variable[] result = {variable(start.count()), variable(start.value()), variable(start.extra())};
        boolean hasShortForm = stages.stream()
                .anyMatch(stage -> stage.folds() && stage.reduction().hasShortForm());
        int longestShort = hasShortForm ? Reductions.LONGEST_SHORT_ARRAY : 2 * builder.lanes() - 1;
        IrValue isLong = builder.less(builder.of(longestShort), length);
        IrValue isShort = builder.not(isLong);

        // Only writing the scalar loop shows whether another lies inside it. It is dropped if vectors can do its job.
        builder.begin();
        assign(result, loops(start, length, false, true));
        Vectors vectors = nesting.hasLoopsSince(mark) ? Vectors.NONE : vectors();
        boolean hasTwoForms = hasShortForm || vectors == Vectors.LONG_ROWS;
        if (vectors == Vectors.ALL_ROWS) {
            builder.end();
            builder.begin();
            assign(result, loops(start, length, true, hasShortForm));
        }
        builder.endWhen(hasTwoForms ? isShort : builder.of(true));
        if (hasTwoForms) {
            builder.begin();
            assign(result, loops(start, length, vectors != Vectors.NONE, false));
            builder.endWhen(isLong);
        }
        nesting.leave(stages, vectors, sink.reduction().whyScalar(sink.mask() != null, operator, builder.lanes()));
        return new State(builder.get(result[0]), builder.get(result[1]), builder.get(result[2]));
    }

    private Vectors vectors() {
        if (terms.of(sink.vertex()).scans()
                || sink.reduction().whyScalar(sink.mask() != null, operator, builder.lanes()) != null) {
            return Vectors.NONE;
        }
        // Vectors cannot follow the order of a short reduce.
        return nesting.vectors == Vectors.ALL_ROWS && sink.reduction().foldsInRuns()
                ? Vectors.LONG_ROWS
                : nesting.vectors;
    }

    /**
     * A vector loop, if there is to be one, and a scalar loop for what it leaves.
     *
     * @param isShort whether they fold in the order of a short array, as any row may if there is no other order
     */
    private State loops(State start, IrValue length, boolean vector, boolean isShort) throws Refusal {
        Variable counter = variable(builder.of(0));
        State state = start;
        if (vector) {
            state = loop(
                    state,
                    counter,
                    length,
                    nesting.vectors == Vectors.ALL_ROWS ? Rounds.MASKED_VECTORS : Rounds.WHOLE_VECTORS,
                    isShort);
        }
        state = loop(state, counter, length, vector || isShort ? Rounds.FEW_ELEMENTS : Rounds.MANY_ELEMENTS, isShort);
        return sink.reduction() instanceof FloatingSum && !isShort
                ? FloatingSum.drained(builder, state, nesting.lanes())
                : state;
    }

    State loop(State start, Variable counter, IrValue length, Rounds rounds, boolean isShort) throws Refusal {
        boolean masked = rounds == Rounds.MASKED_VECTORS;
        boolean vector = masked || rounds == Rounds.WHOLE_VECTORS;
        IrValue last = builder.subtract(length, builder.of(1));
        IrValue buffer = destination != null ? destination : nesting.lanes();
        for (Stage stage : stages) {
            if (stage.folds()) {
                boolean isSink = stage.role() == Stage.Role.SINK;
                State before = isSink ? start : start(stage);
                folds.put(
                        stage,
                        stage.reduction()
                                .open(new Fold.Site(
                                        builder,
                                        vector,
                                        counter,
                                        before,
                                        builder.of(isShort),
                                        last,
                                        buffer,
                                        isSink ? operator : null,
                                        true)));
            }
        }
        Over over = masked || rounds == Rounds.FEW_ELEMENTS ? Over.SHORT_ROW : Over.LONG_ROW;
        CountedLoop loop = new CountedLoop(builder, counter, masked ? roundedUp(length) : length, vector, over);
        Body body = body(builder.of(0L), loop.offset(), vector);
        if (masked) {
            body.under(builder.less(body.offsets(), length));
        }
        for (Stage stage : stages) {
            if (!stage.isRepeatable()) {
                body.write(stage, folds, loop);
            }
        }
        loop.close();
        return Objects.requireNonNull(fold(sink).close());
    }

    /** The state before the first element. Only what runs in order starts from its initial value. */
    State start(Stage stage) {
        return stage.isInOrder()
                ? new State(builder.of(1L), carry(stage), builder.of(0L))
                : State.empty(builder, stage.reduction().valueType());
    }

    /** An end that lets in the last, partial vector, and one vector of an empty row, which spares a branch. */
    private IrValue roundedUp(IrValue length) {
        return builder.add(builder.binary(Op.MAX, length, builder.of(1)), builder.of(builder.lanes() - 1));
    }

    Body body(IrValue base, IrValue offset, boolean vector) {
        return new Body(builder, this, calls, base, offset, vector);
    }

    private Variable variable(IrValue initial) {
        return builder.variable(initial, false);
    }

    private void assign(Variable[] result, State state) {
        builder.set(result[0], state.count());
        builder.set(result[1], state.value());
        builder.set(result[2], state.extra());
    }

    private Fold fold(Stage stage) {
        return Objects.requireNonNull(folds.get(stage));
    }

    @Override
    public IrValue offset(Vertex vertex) {
        return terms.of(vertex).offset();
    }

    @Override
    public IrValue step(Vertex vertex) {
        return terms.of(vertex).step();
    }

    @Override
    public IrValue extent(Vertex vertex) {
        return terms.of(vertex).extent();
    }

    @Override
    public IrValue data(Vertex vertex) throws Refusal {
        return calls.lifter().reference(function(vertex));
    }

    @Override
    public Symbol function(Vertex vertex) {
        return Objects.requireNonNull(terms.of(vertex).payload());
    }

    @Override
    public IrValue buffered(Stage stage, IrValue offsets) {
        throw new IllegalStateException("an inner loop has one step");
    }

    @Override
    public IrValue carry(Stage stage) {
        return State.fromBits(builder, offset(stage.vertex().second()), stage.type());
    }

    @Override
    public IrValue firstOffset(Stage prefix) {
        return ((LeftFold) fold(prefix)).firstOffset();
    }
}
