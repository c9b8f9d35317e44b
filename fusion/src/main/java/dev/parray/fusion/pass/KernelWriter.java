package dev.parray.fusion.pass;

import dev.parray.fusion.codegen.Body;
import dev.parray.fusion.codegen.Calls;
import dev.parray.fusion.codegen.CountedLoop;
import dev.parray.fusion.codegen.RealCalls;
import dev.parray.fusion.jit.ir.Block;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Refusal;
import dev.parray.fusion.plan.Stage;
import dev.parray.fusion.reduce.Fold;
import dev.parray.fusion.reduce.Operator;
import dev.parray.fusion.reduce.State;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes the IR of one step. As it stands it calls the real functions; {@link LiftedWriter} changes how they are run,
 * and nothing about the loop. The stages that keep state come last, so a bail leaves no trace of its iteration.
 */
class KernelWriter {
    final Builder builder;
    final FrameOperands operands;
    final List<Stage> stages;

    KernelWriter(Builder builder, FrameOperands operands, List<Stage> stages) {
        this.builder = builder;
        this.operands = operands;
        this.stages = stages;
    }

    static Step.Draft real(List<Stage> stages, List<Stage> outputs, boolean mayMultiply) {
        Builder builder = Builder.scalar();
        try {
            return new KernelWriter(builder, new FrameOperands(builder, null), stages)
                    .write(new RealCalls(builder), outputs, false, mayMultiply);
        } catch (Refusal refusal) {
            throw new AssertionError("only the lifter refuses", refusal);
        }
    }

    /** {@code mayMultiply} says that the functions may multiply longs where the builder cannot see it. */
    final Step.Draft write(Calls calls, List<Stage> outputs, boolean vector, boolean mayMultiply) throws Refusal {
        Variable counter = begin();
        Map<Stage, Fold> folds = new HashMap<>();
        for (Stage stage : stages) {
            if (stage.folds()) {
                folds.put(stage, open(stage, counter, vector));
            }
        }
        boolean mayThrow = calls instanceof RealCalls;
        CountedLoop loop =
                new CountedLoop(builder, counter, builder.parameter(3, Type.INT), vector, CountedLoop.Over.RANGE);
        if (mayMultiply && callsFunctions()) {
            builder.guardUnknownProducts();
        }
        if (mayThrow) {
            // The handler is inside the loop, since C2 does not see a counted loop whose test a handler covers.
            builder.begin();
        }
        enterLoop();
        Body body = body(operands, calls, loop, vector);
        for (Stage stage : stages) {
            enter(stage, body);
            body.write(stage, folds, loop);
            if (outputs.contains(stage)) {
                operands.buffer(stage, body.offsets(), body.value(stage));
            }
        }
        if (mayThrow) {
            Block guarded = builder.end();
            builder.begin();
            operands.tell("reach", loop.offset());
            save(folds, true);
            builder.endOnFailure(guarded);
        }
        loop.close();
        save(folds, false);
        return new Step.Draft(builder, builder.get(counter));
    }

    /** Reads what the loop needs first, and gives its counter. */
    final Variable begin() {
        if (stages.getFirst().role() == Stage.Role.SCANNED) {
            operands.loadCarry(stages.getFirst());
        }
        return builder.variable(builder.parameter(2, Type.INT), false);
    }

    final Body body(FrameOperands from, Calls calls, CountedLoop loop, boolean vector) {
        return new Body(builder, from, calls, builder.parameter(1, Type.LONG), loop.offset(), vector);
    }

    /** Called before the first stage is written. */
    void enterLoop() {}

    /** Called before each stage is written. */
    void enter(Stage stage, Body body) throws Refusal {}

    /** What a stage's operator is known to be. */
    @Nullable
    Operator operator(Stage stage) {
        return null;
    }

    private boolean callsFunctions() {
        for (Stage stage : stages) {
            if (stage.vertex().hasFunction()) {
                return true;
            }
        }
        return false;
    }

    private Fold open(Stage stage, Variable counter, boolean vector) {
        IrValue isShort = vector ? builder.of(false) : operands.get("isShort", boolean.class);
        return stage.reduction()
                .open(new Fold.Site(
                        builder,
                        vector,
                        counter,
                        operands.load(stage),
                        isShort,
                        operands.lastOffset(),
                        operands.buffer(stage),
                        operator(stage),
                        false));
    }

    /** After a failure, only the states that later steps or an action need for the elements before it are saved. */
    private void save(Map<Stage, Fold> folds, boolean failed) {
        for (Stage stage : stages) {
            Fold fold = folds.get(stage);
            State state = fold == null || (failed && !stage.reduction().outlastsFailure()) ? null : fold.close();
            if (state != null) {
                operands.save(stage, state);
            }
        }
    }
}
