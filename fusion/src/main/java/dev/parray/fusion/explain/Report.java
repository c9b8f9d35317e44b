package dev.parray.fusion.explain;

import dev.parray.fusion.codegen.Nesting;
import dev.parray.fusion.jit.lift.Places;
import dev.parray.fusion.jit.lift.Reason;
import dev.parray.fusion.jit.simd.Machine;
import dev.parray.fusion.pass.Frame;
import dev.parray.fusion.pass.LiftedPass;
import dev.parray.fusion.pass.Step;
import dev.parray.fusion.pass.Tiers;
import dev.parray.fusion.plan.Stage;
import dev.parray.fusion.policy.Tiering.Phase;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says in words how each step of a pass runs: as SIMD, or why not. */
final class Report {
    private static final Reason DROPPED = new Reason(
            Tiers.MEASURED_SLOWER, "change what runs lane by lane, if anything does; Simd.EAGER would keep it");

    private static final Reason NARROW = new Reason("this processor's vectors are too narrow", "");

    private final Frame frame;
    private final Tiers tiers;
    private final LiftedPass lifted;
    private final boolean eager;
    private final List<String> lines = new ArrayList<>();

    private Report(Frame frame, Tiers tiers, LiftedPass lifted, boolean eager) {
        this.frame = frame;
        this.tiers = tiers;
        this.lifted = lifted;
        this.eager = eager;
    }

    /**
     * One line for each step, each inner loop, and each thing that runs lane by lane.
     *
     * @param standsIn whether some of the frame's nodes stand in for arrays that have not been computed
     */
    static List<String> lines(Frame frame, boolean fastMath, boolean eager, boolean standsIn) {
        Tiers tiers = frame.tiers(false, fastMath);
        Tiers split = frame.tiers(true, fastMath);
        if (tiers.lifted() == null && split.lifted() != null) {
            tiers = split;
        }
        LiftedPass kept = standsIn ? tiers.lifted() : tiers.lift(frame);
        Report report = new Report(frame, tiers, kept != null ? kept : tiers.liftUnseen(frame), eager);
        report.lifted.program().steps().forEach(report::describe);
        return report.lines;
    }

    private void describe(Step step) {
        String prefix = lifted.program().steps().size() == 1 ? "" : Stage.describe(step.stages()) + ": ";
        Step.Code code = step.lifted();
        if (code == null) {
            lifted.culprits(step.stages()).stream()
                    .map(stage -> prefix + "scalar: " + lifted.reason(stage).orAt(placeOf(stage)))
                    .distinct()
                    .forEach(lines::add);
            return;
        }
        String place = placeOf(step.stages().getLast());
        // Without Simd.EAGER, one step that cannot be trusted keeps the whole pass scalar.
        String distrust = eager ? step.whyDistrusted() : lifted.program().whyDistrusted();
        if (distrust != null) {
            lines.add(prefix + "scalar: " + distrust);
            return;
        }
        if (tiers.phase() == Phase.SLOWER && !eager) {
            lines.add(prefix + "scalar: " + DROPPED.orAt(place));
        } else {
            boolean inUse = eager ? step.hasRun() : tiers.phase() == Phase.SWITCHED;
            describe(code, prefix, inUse ? ", in use" : eager ? ", from its first call" : ", once hot", place);
        }
        code.slowLanes().forEach(reason -> lines.add("  lane by lane: " + reason));
    }

    private void describe(Step.Code code, String prefix, String when, @Nullable String place) {
        String simd = "SIMD, " + code.kernel().builder().lanes() + " lanes";
        if (code.width() > 1) {
            lines.add(prefix + simd + " of a " + Machine.vectorBits() + "-bit vector" + when);
        } else if (!code.innerLoops().isEmpty()) {
            lines.add(prefix + "loop nest with no object per row" + when);
        } else {
            lines.add(prefix + "scalar: " + whyScalar(code.whyScalar(), place));
        }
        for (Nesting.Outline inner : code.innerLoops()) {
            String how = switch (inner.vectors()) {
                case ALL_ROWS -> simd;
                case LONG_ROWS -> simd + " on long rows";
                case NONE ->
                    "one element at a time: "
                            + whyScalar(
                                    inner.whyScalar() != null ? inner.whyScalar() : code.whyScalar(),
                                    inner.place() != null ? inner.place() : place);
            };
            lines.add("  ".repeat(inner.depth() + 1) + "inner loop " + inner.stages() + ": " + how);
        }
    }

    private static String whyScalar(@Nullable Reason reason, @Nullable String place) {
        String unavailable = Machine.whyUnavailable();
        return unavailable != null
                ? unavailable
                : Objects.requireNonNullElse(reason, NARROW).orAt(place).toString();
    }

    /** For a reason with no line of its own: that of a stage's function, or else of the user's nearest in the pass. */
    private @Nullable String placeOf(Stage from) {
        List<Stage> all = frame.pass().stages();
        int end = all.indexOf(from) + 1;
        return Stream.concat(all.subList(0, end).reversed().stream(), all.subList(end, all.size()).stream())
                .filter(stage -> stage.vertex().hasFunction())
                .map(stage -> Places.of(frame.apply(stage.vertex().slot())))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }
}
