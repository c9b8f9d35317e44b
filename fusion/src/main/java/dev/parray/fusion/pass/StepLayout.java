package dev.parray.fusion.pass;

import dev.parray.fusion.plan.Stage;
import java.util.ArrayList;
import java.util.List;

/** Cuts the stages of a pass into steps, and finds the values that must cross a cut in a block buffer. */
final class StepLayout {
    /** Keeps a kernel, with the functions that the JIT inlines into it, below the size at which it stops. */
    static final int MAX_STAGES = 48;

    private final boolean split;
    private final List<Stage> work = new ArrayList<>();
    /** For each stage, the index of the last stage that reads it. */
    private final int[] lastReader;

    StepLayout(Pass pass, boolean split) {
        this.split = split;
        this.lastReader = new int[pass.stages().size()];
        for (Stage stage : pass.stages()) {
            if (!stage.isRepeatable()) {
                work.add(stage);
                noteReads(stage, stage.index());
            }
        }
    }

    private void noteReads(Stage stage, int reader) {
        for (Stage read : stage.reads()) {
            if (read != null) {
                lastReader[read.index()] = reader;
                if (read.isRepeatable()) {
                    noteReads(read, reader);
                }
            }
        }
    }

    /** The stages that belong to some step. */
    List<Stage> work() {
        return work;
    }

    /** The end of the longest step that can start at {@code from} in {@link #work()}. */
    int longestStep(int from) {
        int to = from + 1;
        while (to < work.size() && to - from < MAX_STAGES && !mustCut(work.get(to - 1), work.get(to))) {
            to++;
        }
        return to;
    }

    private boolean mustCut(Stage before, Stage after) {
        boolean endsPrefix = before.role() == Stage.Role.PREFIX && (!before.isInOrder() || hasFunctionFrom(after));
        // Threads take turns at a stage that runs in order, so the functions before it are done while they wait.
        boolean startsTurn = after.isInOrder() && before.vertex().hasFunction();
        return endsPrefix || startsTurn || (split && before.isSequential() != after.isSequential());
    }

    private boolean hasFunctionFrom(Stage first) {
        for (Stage stage : work.subList(work.indexOf(first), work.size())) {
            if (stage.vertex().hasFunction()) {
                return true;
            }
        }
        return false;
    }

    List<Stage> outputs(List<Stage> step) {
        List<Stage> outputs = new ArrayList<>();
        for (Stage stage : step) {
            if (lastReader[stage.index()] > step.getLast().index()) {
                outputs.add(stage);
            }
        }
        return outputs;
    }

    /** A step that only calls the real functions. */
    Step realStep(int from, int to, boolean mayMultiply) {
        List<Stage> stages = work.subList(from, to);
        return new Step(stages, outputs(stages), null, mayMultiply);
    }

    /** The fewest steps, none of them lifted. */
    List<Step> realSteps(boolean mayMultiply) {
        List<Step> steps = new ArrayList<>();
        for (int from = 0, to; from < work.size(); from = to) {
            to = longestStep(from);
            steps.add(realStep(from, to, mayMultiply));
        }
        return steps;
    }
}
