package dev.parray.fusion.explain;

import dev.parray.fusion.codegen.Nesting;
import dev.parray.fusion.jit.simd.Machine;
import dev.parray.fusion.pass.Frame;
import dev.parray.fusion.pass.LiftedPass;
import dev.parray.fusion.pass.Step;
import dev.parray.fusion.pass.Tiers;
import dev.parray.fusion.plan.Stage;
import dev.parray.fusion.policy.Tiering.Phase;
import java.util.ArrayList;
import java.util.List;

/** Says in words how each step of a pass runs: as SIMD, or why not. */
public final class Report {

    private Report() {}

    /**
     * One line for each step and inner loop.
     *
     * @param standsIn whether some of the frame's nodes stand in for arrays that have not been computed
     */
    public static List<String> lines(Frame frame, boolean fastMath, boolean eager, boolean standsIn) {
        Tiers tiers = frame.tiers(false, fastMath);
        Tiers split = frame.tiers(true, fastMath);
        if (tiers.lifted() == null && split.lifted() != null) {
            tiers = split;
        }
        LiftedPass kept = standsIn ? tiers.lifted() : tiers.lift(frame);
        LiftedPass lifted = kept != null ? kept : tiers.liftUnseen(frame);
        List<Step> steps = lifted.program().steps();
        List<String> lines = new ArrayList<>();
        for (Step step : steps) {
            String prefix = steps.size() == 1 ? "" : Stage.describe(step.stages()) + ": ";
            Step.Code code = step.lifted();
            if (code == null) {
                lines.add(prefix + "scalar: " + lifted.whyScalar(step.stages()));
            } else if (step.whyDistrusted() != null) {
                lines.add(prefix + "scalar: " + step.whyDistrusted());
            } else if (tiers.phase() == Phase.SLOWER && !eager) {
                lines.add(prefix + "scalar: " + Tiers.MEASURED_SLOWER);
            } else {
                boolean inUse = eager ? step.hasRun() : tiers.phase() == Phase.SWITCHED;
                String when = inUse ? ", in use" : eager ? ", from its first call" : ", once hot";
                describe(code, prefix, when, lines);
            }
        }
        return lines;
    }

    private static void describe(Step.Code code, String prefix, String when, List<String> lines) {
        String simd = "SIMD, " + code.kernel().builder().lanes() + " lanes";
        String unavailable = Machine.whyUnavailable();
        if (code.width() > 1) {
            lines.add(prefix + simd + " of a " + Machine.vectorBits() + "-bit vector" + when);
        } else if (!code.innerLoops().isEmpty()) {
            lines.add(prefix + "loop nest with no object per row" + when);
        } else {
            lines.add(prefix + "scalar: "
                    + (unavailable == null ? "it reads other arrays element by element" : unavailable));
        }
        for (Nesting.Outline inner : code.innerLoops()) {
            String how = switch (inner.vectors()) {
                case ALL_ROWS -> simd;
                case LONG_ROWS -> simd + " on long rows";
                case NONE -> "one element at a time";
            };
            lines.add("  ".repeat(inner.depth() + 1) + "inner loop " + inner.stages() + ": " + how);
        }
    }
}
