package dev.parray.fusion.pass;

import dev.parray.fusion.codegen.Body;
import dev.parray.fusion.codegen.CountedLoop;
import dev.parray.fusion.codegen.Nest;
import dev.parray.fusion.codegen.Operators;
import dev.parray.fusion.codegen.RealCalls;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.Callee;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Refusal;
import dev.parray.fusion.jit.lift.Values;
import dev.parray.fusion.plan.Stage;
import dev.parray.fusion.reduce.Operator;
import dev.parray.fusion.reduce.RowBuffer;
import dev.parray.fusion.reduce.State;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one kernel from the bytecode of a step's functions. */
final class LiftedWriter extends KernelWriter {
    /** In IR values. The processor overlaps a chain of this many with the calls around it. */
    private static final int LONGEST_PRELUDE = 120;

    private final PassLifter lifting;
    private final Nest.Form form;
    private final Nest nest;
    private Stage current;
    private int longPrelude;

    LiftedWriter(PassLifter lifting, Builder builder, Nest.Form form, List<Stage> stages) {
        super(builder, new FrameOperands(builder, lifting::function), stages);
        this.lifting = lifting;
        this.form = form;
        this.current = stages.getFirst();
        IrValue values = operands.get("values", Values.class);
        IrValue lanes = operands.get("innerLanes", double[][].class);
        this.nest = new Nest(builder, form, lifting.arguments(), values, lanes);
    }

    Nest nest() {
        return nest;
    }

    /** The stage that was being written when the lifter refused. */
    Stage current() {
        return current;
    }

    /**
     * The number of stages before the first costly call, if they are better off in a loop of their own, or else 0. The
     * calls of one round keep the processor from starting on the next, so a long chain would wait at every link.
     */
    int stagesBeforeCalls() {
        return nest.calls().lifter().calls() > 0 && !nest.metPipeline() ? longPrelude : 0;
    }

    Step.Draft kernel(List<Stage> outputs) throws Refusal {
        for (Stage output : outputs) {
            if (output.type() == Type.OBJECT) {
                current = output;
                throw new Refusal("gives objects to a stage that is not lifted", Refusal.USE_NUMBERS);
            }
        }
        return write(nest.calls(), outputs, form == Nest.Form.FLAT && builder.lanes() > 1, false);
    }

    /** What the operator of the step's only stage is, if it has a vector form. */
    @Nullable
    Operator recogniseOperator() throws Refusal {
        Vertex vertex = current.vertex();
        builder.beginBailableLoop();
        return Operators.recognise(builder, nest.calls(), operands.function(vertex), vertex.signature());
    }

    /** A kernel that changes no state, and tells its frame if a lifted stage and its real function differ. */
    Step.Draft check() throws Refusal {
        FrameOperands called = new FrameOperands(builder, null);
        new KernelWriter(builder, called, stages).begin();
        Variable counter = begin();
        CountedLoop loop =
                new CountedLoop(builder, counter, builder.parameter(3, Type.INT), false, CountedLoop.Over.RANGE);
        builder.guardUnknownProducts();
        RealCalls realCalls = new RealCalls(builder);
        Body lifted = body(operands, nest.calls(), loop, false);
        Body real = body(called, realCalls, loop, false);
        IrValue[] expected = new IrValue[stages.size()];
        for (int i = 0; i < expected.length; i++) {
            Stage stage = stages.get(i);
            enter(stage, lifted);
            expected[i] = sample(stage, lifted, loop);
            if (stage.packsRows()) {
                nest.calls().addRow(operands.held(stage), lifted.symbol(stage.first()), lifted.live(stage));
            }
        }
        for (int i = 0; i < expected.length; i++) {
            Stage stage = stages.get(i);
            IrValue differs = differ(expected[i], sample(stage, real, loop));
            if (stage.packsRows()) {
                Callee compare = Callee.ofInstance(RowBuffer.class, "differsFrom", boolean.class, Node.class);
                differs = realCalls.invoke(compare, real.live(stage), operands.held(stage), real.value(stage.first()));
            }
            IrValue matters = builder.and(real.live(stage), differs);
            builder.begin();
            operands.tell("noteMismatch");
            builder.endWhen(matters);
        }
        loop.close();
        return new Step.Draft(builder, builder.get(counter));
    }

    /** A value that shows what the stage's function does here. */
    private IrValue sample(Stage stage, Body body, CountedLoop loop) throws Refusal {
        if (!stage.folds()) {
            body.compute(stage);
            return stage.type() == Type.OBJECT ? builder.of(0) : body.value(stage);
        }
        if (!stage.vertex().hasFunction()) {
            return builder.of(0);
        }
        IrValue other = builder.convert(builder.subtract(loop.offset(), builder.of(3)), stage.type());
        return body.combine(stage, body.value(stage.first()), other, body.live(stage));
    }

    private IrValue differ(IrValue one, IrValue other) {
        if (one.type() == Type.BOOLEAN) {
            return builder.binary(Op.XOR, one, other);
        }
        IrValue differs = builder.binary(Op.NOT_EQUAL, State.toBits(builder, one), State.toBits(builder, other));
        return builder.and(differs, builder.or(builder.equal(one, one), builder.equal(other, other)));
    }

    /**
     * The JIT vectorises a scalar loop that writes an array only if it sees that no other index of such an array is
     * read. So where the offsets are equal now, the loop uses one, and bails out of a call in which they are not.
     */
    @Override
    void enterLoop() {
        Stage last = stages.getLast();
        if (builder.lanes() > 1 || !last.isPlainWrite()) {
            return;
        }
        for (Stage stage : stages) {
            for (Stage read : stage.reads()) {
                boolean counts = read != null && (read.kind() == Kind.STORED || read.kind() == Kind.UNIT_RANGE);
                if (counts && lifting.haveSameOffset(read.vertex(), last.vertex())) {
                    builder.bailIf(builder.not(operands.assumeSameOffset(read.vertex(), last.vertex())));
                }
            }
        }
    }

    @Override
    void enter(Stage stage, Body body) throws Refusal {
        current = stage;
        if (stage.third() != null) {
            // The totals of rows are merged one at a time.
            nest.meetPipeline();
        }
        if (nest.calls().lifter().calls() == 0) {
            longPrelude = builder.written() > LONGEST_PRELUDE ? stages.indexOf(stage) : 0;
        }
        for (Stage read : stage.reads()) {
            if (read == null) {
                continue;
            }
            if (read.type() == Type.OBJECT && !stages.contains(read)) {
                throw new Refusal("takes objects", Refusal.USE_NUMBERS);
            }
            if (read.kind() == Kind.UNIT_RANGE && read.position() == null) {
                lifting.noteOwnPosition(builder.convert(body.value(read), Type.INT), read.vertex());
            }
        }
    }

    @Override
    @Nullable
    Operator operator(Stage stage) {
        return lifting.operator(stage);
    }
}
