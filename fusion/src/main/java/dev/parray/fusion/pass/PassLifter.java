package dev.parray.fusion.pass;

import dev.parray.fusion.codegen.Nest;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Trait;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.Cpu;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Arguments;
import dev.parray.fusion.jit.lift.Lifter;
import dev.parray.fusion.jit.lift.LifterFaults;
import dev.parray.fusion.jit.lift.Reason;
import dev.parray.fusion.jit.lift.Refusal;
import dev.parray.fusion.jit.lift.Symbol;
import dev.parray.fusion.plan.Stage;
import dev.parray.fusion.reduce.ByOperator;
import dev.parray.fusion.reduce.Operator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lifts as much of a pass as it can. A stage that is refused gets a step of its own, which calls the real function, and
 * the stages around it stay lifted.
 */
final class PassLifter {

    private static final Reason LARGE_NEST = new Reason(
            "the function's inner loops are together too large for vector code",
            "compute some of their results for all rows first, and materialize() those");

    private static final Reason USES_ARRAYS = new Reason(
            "makes or reads a PArray for each element", "index a Java array, or zipWith slices of the whole array");

    private final Frame sample;
    private final StepLayout layout;
    private final boolean fastMath;
    private final Cpu cpu;
    private final Arguments arguments = new Arguments();
    private final Map<Stage, Reason> reasons = new HashMap<>();

    /** The stages that must start a step. */
    private final Set<Stage> cuts = new HashSet<>();

    private final Map<Stage, Operator> operators = new HashMap<>();
    private final Map<IrValue, Vertex> ownPositions = new HashMap<>();
    private boolean opaque;
    private boolean opaquePieces;
    private boolean loops;
    private boolean costly;
    private boolean nested;
    private boolean skipsClasses;

    private PassLifter(Frame sample, boolean split, boolean fastMath, Cpu cpu) {
        this.sample = sample;
        this.layout = new StepLayout(sample.pass, split);
        this.fastMath = fastMath;
        this.cpu = cpu;
    }

    /** Lifts the functions that a frame is bound to. For {@link Cpu#SCALAR} the kernels are scalar. */
    static LiftedPass lift(Frame sample, boolean split, boolean fastMath, Cpu cpu) {
        PassLifter lifting = new PassLifter(sample, split, fastMath, cpu);
        List<Step> steps;
        try {
            for (Stage stage : sample.pass.stages()) {
                lifting.screen(stage);
            }
            steps = lifting.steps();
        } catch (RuntimeException | LinkageError | AssertionError fault) {
            Reason failed = new Reason(LifterFaults.explain(fault), "");
            lifting.reasons.put(lifting.layout.work().getFirst(), failed);
            lifting.opaque = true;
            steps = lifting.layout.realSteps(true);
            steps.forEach(step -> lifting.reasons.putIfAbsent(step.stages().getFirst(), failed));
        }
        LiftedPass.Proof proof = new LiftedPass.Proof(
                !lifting.opaque && !lifting.opaquePieces,
                lifting.loops,
                lifting.costly,
                lifting.nested,
                lifting.skipsClasses,
                !lifting.opaque);
        return new LiftedPass(
                new Program(sample.pass, steps, split),
                lifting.arguments,
                proof,
                lifting.reasons,
                lifting.ownPositions);
    }

    Arguments arguments() {
        return arguments;
    }

    Symbol function(int slot) {
        return arguments.root(slot, sample.apply(slot));
    }

    @Nullable
    Operator operator(Stage stage) {
        return operators.get(stage);
    }

    boolean haveSameOffset(Vertex one, Vertex other) {
        return sample.node(one.slot()).offset() == sample.node(other.slot()).offset();
    }

    /** Notes that an index is the element of a range that counts up with the loop. */
    void noteOwnPosition(IrValue index, Vertex range) {
        ownPositions.put(index, range);
    }

    /** Finds the stages that stay scalar whatever the functions before them are. */
    private void screen(Stage stage) {
        Kind kind = stage.kind();
        if (kind == Kind.APPEND) {
            opaquePieces |= sample.node(stage.vertex().slot()).shape().has(Trait.WORKS);
        } else if (stage.folds()) {
            boolean hasOperator = stage.reduction() instanceof ByOperator;
            if (stage.type() == Type.OBJECT && kind != Kind.COUNT) {
                reasons.put(stage, new Reason("the " + kind.label() + " takes objects", Refusal.USE_NUMBERS));
                opaque |= stage.vertex().hasFunction() || stage.packsRows();
                return;
            }
            if (hasOperator) {
                recogniseOperator(stage);
            }
            Reason reason = stage.reduction()
                    .whyScalar(stage.mask() != null, operators.get(stage), cpu.vectorBits() / Long.SIZE);
            if (reason != null) {
                reasons.putIfAbsent(stage, reason);
                opaque |= stage.vertex().hasFunction() && !hasOperator;
            }
        }
    }

    private void recogniseOperator(Stage stage) {
        LiftedWriter writer = new LiftedWriter(this, Builder.scalar(), Nest.Form.FLAT, List.of(stage));
        try {
            Operator operator = writer.recogniseOperator();
            if (operator != null) {
                operators.put(stage, operator);
            }
            noteCosts(writer.nest());
        } catch (Refusal refusal) {
            refuse(stage, refusal);
        }
    }

    /** A refusal can spread to the stages that hand objects on, one at a time, so their steps are joined up again. */
    private List<Step> steps() {
        List<Step> steps = new ArrayList<>();
        for (int from = 0, start = 0; from < layout.work().size(); ) {
            Step step = step(from);
            int to = from + step.stages().size();
            if (step.lifted() == null
                    && from > 0
                    && steps.getLast().lifted() == null
                    && to <= layout.longestStep(start)) {
                steps.set(steps.size() - 1, layout.realStep(start, to, true));
            } else {
                steps.add(step);
                start = from;
            }
            from = to;
        }
        return steps;
    }

    private Step step(int from) {
        int limit = layout.longestStep(from);
        while (true) {
            int to = from;
            while (to < limit && !reasons.containsKey(layout.work().get(to))) {
                to++;
                limit = to < limit && cuts.contains(layout.work().get(to)) ? to : limit;
            }
            List<Stage> stages = layout.work().subList(from, to);
            if (to < limit && !hasFunction(stages)) {
                return layout.realStep(from, endOfRealStep(to, limit), true);
            }
            Step.Code code = code(stages);
            if (code == null) {
                continue;
            }
            if (stages.size() == 1
                    || code.width() == 1
                    || code.kernel().builder().size() <= Builder.MAX_SIZE) {
                return new Step(stages, layout.outputs(stages), code, true);
            }
            limit = from + stages.size() / 2;
        }
    }

    /** Stages with no function of their own are not worth a buffer, so they stay with a real function before them. */
    private int endOfRealStep(int refused, int limit) {
        int to = refused + 1;
        while (to < limit
                && (reasons.containsKey(layout.work().get(to))
                        || !layout.work().get(to).vertex().hasFunction())) {
            to++;
        }
        return to;
    }

    private static boolean hasFunction(List<Stage> stages) {
        return stages.stream().anyMatch(stage -> stage.vertex().hasFunction());
    }

    /** Tries each form in turn. Null if a stage was refused, or must start a step, which is then noted. */
    private Step.@Nullable Code code(List<Stage> stages) {
        List<Stage> outputs = layout.outputs(stages);
        Nest.Form form = Nest.Form.FLAT;
        int lanes = Math.max(1, cpu.vectorBits() / Integer.SIZE);
        Reason whyNotFlat = USES_ARRAYS;
        Reason whyNoVectors = LARGE_NEST;
        while (true) {
            LiftedWriter writer = new LiftedWriter(this, new Builder(cpu, lanes, fastMath), form, stages);
            try {
                Step.Draft kernel = writer.kernel(outputs);
                int allowed = lanes == 1 ? 1 : Math.min(lanes, cpu.lanesFor(kernel.builder()));
                if (allowed == lanes && !writer.nest().suitsItsForm()) {
                    whyNoVectors = LARGE_NEST;
                    form = form.next();
                } else if (allowed == lanes) {
                    Nest nest = writer.nest();
                    int prelude = lanes > 1 ? writer.stagesBeforeCalls() : 0;
                    if (prelude > 0 && handsOnNumbers(stages.subList(0, prelude))) {
                        cuts.add(stages.get(prelude));
                        return null;
                    }
                    noteCosts(nest);
                    writer = new LiftedWriter(this, Builder.scalar(), Nest.Form.SCALAR, stages);
                    Reason whyScalar = form == Nest.Form.FLAT
                            ? null
                            : nest.outlines().isEmpty() ? whyNotFlat : form == Nest.Form.SCALAR ? whyNoVectors : null;
                    return new Step.Code(
                            kernel,
                            writer.check(),
                            form == Nest.Form.FLAT ? lanes : 1,
                            nest.outlines(),
                            whyScalar,
                            SlowLanes.in(kernel.builder(), nest.calls().lifter()));
                }
                lanes = allowed;
            } catch (Refusal refusal) {
                if (form == Nest.Form.SCALAR || !writer.nest().metPipeline()) {
                    refuse(writer.current(), refusal);
                    return null;
                }
                whyNoVectors = refusal.reason();
                whyNotFlat = whyNotFlat.orAt(whyNoVectors.place());
                form = form.next();
            }
        }
    }

    private boolean handsOnNumbers(List<Stage> stages) {
        return layout.outputs(stages).stream().noneMatch(output -> output.type() == Type.OBJECT);
    }

    private void noteCosts(Nest nest) {
        Lifter lifter = nest.calls().lifter();
        loops |= lifter.hasLoops() || nest.loops().doWork();
        costly |= lifter.calls() > 0;
        nested |= nest.metPipeline();
        skipsClasses |= lifter.skipsClasses();
    }

    private void refuse(Stage stage, Refusal refusal) {
        Reason reason = refusal.reason();
        // With no line of the user's to be its subject, the cause gets the stage.
        reasons.put(
                stage,
                reason.place() != null
                        ? reason
                        : new Reason("the " + stage.name() + " " + reason.cause(), reason.remedy()));
        opaque |= stage.vertex().hasFunction() || stage.packsRows();
    }
}
