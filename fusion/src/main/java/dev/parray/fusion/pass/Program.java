package dev.parray.fusion.pass;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.plan.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One way to run a pass: its appends fill their buffers, and then its steps run one after another over the same range.
 * When one fails, the later ones still run up to that offset, so the failure that comes out is the one that
 * a single loop would have met first.
 */
public final class Program {
    private final Stage[] appends;
    private final Step[] steps;
    private final boolean split;
    private final boolean isOneKernel;

    Program(Pass pass, List<Step> steps, boolean split) {
        List<Stage> found = new ArrayList<>();
        for (Stage stage : pass.stages()) {
            if (stage.kind() == Kind.APPEND) {
                found.add(stage);
            }
        }
        this.appends = found.toArray(new Stage[0]);
        this.steps = steps.toArray(new Step[0]);
        this.split = split;
        this.isOneKernel = appends.length == 0 && steps.size() == 1 && !split && !pass.scans();
    }

    public List<Step> steps() {
        return List.of(steps);
    }

    /** Why one of the lifted kernels is no longer used, or null. */
    public @Nullable String whyDistrusted() {
        for (Step step : steps) {
            if (step.whyDistrusted() != null) {
                return step.whyDistrusted();
            }
        }
        return null;
    }

    /** Whether it has no buffers, and so takes a range of any length. */
    boolean isOneKernel() {
        return isOneKernel;
    }

    /** Runs a range. If {@code verifies}, each lifted step is first compared with the real functions on it. */
    void run(Frame frame, long base, int from, int to, boolean verifies) {
        if (isOneKernel && !verifies) {
            steps[0].run(frame, base, from, to);
        } else {
            equip(frame);
            runParts(0, frame, base, from, to, verifies);
        }
    }

    /** Prods the lifted kernels of a frame that has just run this program. */
    void prod(Frame frame, int at, int times) {
        for (Step step : steps) {
            step.prod(frame, at, times);
        }
    }

    /** Runs the parts from number {@code first}: each append, and then the carry and the kernel of each step. */
    private void runParts(int first, Frame frame, long base, int from, int to, boolean verifies) {
        for (int part = first; part < appends.length + 2 * steps.length && from < to; part++) {
            frame.reach(from);
            try {
                int index = part - appends.length;
                if (index < 0) {
                    host(frame).feed(appends[part], frame, base, from, to);
                } else if (index % 2 == 0) {
                    carryInto(steps[index / 2], frame, base, to);
                } else {
                    runStep(steps[index / 2], frame, base, from, to, verifies);
                }
            } catch (Throwable failure) {
                int reached = frame.reached();
                runParts(part + 1, frame, base, from, reached, verifies);
                if (frame.pass.isDecided(frame)) {
                    return;
                }
                frame.reach(reached);
                throw failure;
            }
        }
    }

    private static void carryInto(Step step, Frame frame, long base, int to) {
        Stage first = step.stages().getFirst();
        if (first.role() == Stage.Role.SCANNED) {
            host(frame).carry(first, frame, base, to);
        }
        for (Stage stage : step.inOrder()) {
            host(frame).takeTurn(stage, frame, base);
        }
    }

    private void runStep(Step step, Frame frame, long base, int from, int to, boolean verifies) {
        if (verifies && !step.verify(frame, base, from, to)) {
            frame.unverified = true;
            step.runReal(frame, base, from, to);
        } else if (split && !step.stages().getFirst().isSequential()) {
            host(frame).share(step, frame, base, from, to);
        } else {
            step.run(frame, base, from, to);
        }
        for (Stage stage : step.inOrder()) {
            if (to == Reductions.BLOCK && !frame.pass.isDecided(frame)) {
                host(frame).endTurn(stage, frame, base);
            }
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private void equip(Frame frame) {
        if (frame.equipped != this) {
            for (Step step : steps) {
                for (Stage output : step.outputs()) {
                    if (output.destination() == null) {
                        frame.ensureBuffer(output);
                    }
                }
            }
            frame.equipped = this;
        }
    }

    private static Host host(Frame frame) {
        return Objects.requireNonNull(frame.host);
    }
}
