package dev.parray.fusion.codegen;

import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.Callee;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Lifter;
import dev.parray.fusion.jit.lift.Reason;
import dev.parray.fusion.jit.lift.Refusal;
import dev.parray.fusion.plan.Stage;
import dev.parray.fusion.reduce.FloatingSum;
import dev.parray.gang.work.Scope;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The inner loops of one kernel: which of them may be vector loops, which are open, and what has been written. */
public final class Nesting {
    /** Which rows an inner loop takes in vectors. */
    public enum Vectors {
        NONE,
        LONG_ROWS,
        ALL_ROWS
    }

    /**
     * What an inner loop holds, for {@code explain()}. A depth of 0 is directly inside the main loop.
     *
     * @param place the user's line that runs it, unless it runs after the function has returned
     * @param whyScalar what keeps it from vectors in a kernel of any form
     */
    public record Outline(
            int depth,
            String stages,
            Vectors vectors,
            @Nullable String place,
            @Nullable Reason whyScalar) {}

    private static final Reason SCANS =
            new Reason("scans its row", "only a scan outside any function has a vector form");

    private static final Reason HAS_ROW_WORK = new Reason(
            "has an inner loop, an append or a choice of arrays for each element",
            "only an innermost loop over one array is SIMD, so make that the long one");

    /** The positions that inner loops go through between two looks at cancellation. */
    private static final int WORK_PER_LOOK = 1 << 18;

    /** The most that the kernel's form allows. */
    final Vectors vectors;

    private final Builder builder;
    private final Lifter lifter;
    private final IrValue lanesByDepth;
    private final Map<String, Outline> outlines = new LinkedHashMap<>();

    private final Variable work;
    private final int[] marks = new int[FloatingSum.MAX_DEPTH];
    private int written;
    private int depth;

    Nesting(Builder builder, Lifter lifter, IrValue lanesByDepth, Vectors vectors) {
        this.work = builder.variable(builder.of(0), false);
        this.builder = builder;
        this.lifter = lifter;
        this.lanesByDepth = lanesByDepth;
        this.vectors = builder.lanes() > 1 ? vectors : Vectors.NONE;
    }

    /** Opens the loops of one pipeline, and gives a mark for {@link #hasLoopsSince}. */
    int enter(List<Stage> stages) throws Refusal {
        if (depth == FloatingSum.MAX_DEPTH) {
            throw new Refusal("nests pipelines more than " + FloatingSum.MAX_DEPTH + " deep");
        }
        outline(stages, Vectors.NONE, null);
        marks[depth++] = ++written;
        return written;
    }

    /** Kernels call this. */
    public static void checkCancelled() {
        Scope.current().checkCancelled();
    }

    /** Counts a row that has just been entered. One level of rows is brief, but rows of rows can take for ever. */
    void countWork(IrValue length) {
        if (depth > 1) {
            IrValue done = builder.add(builder.get(work), builder.add(length, builder.of(1)));
            IrValue isDue = builder.less(builder.of(WORK_PER_LOOK), done);
            builder.set(work, done);
            builder.begin();
            builder.invoke(Callee.ofStatic(Nesting.class, "checkCancelled", void.class));
            builder.set(work, builder.of(0));
            builder.endWhen(isDue);
        }
    }

    /** The mark that the next pipeline will get. */
    int nextMark() {
        return written + 1;
    }

    void leave(List<Stage> stages, Vectors used, @Nullable Reason whyFoldIsScalar) {
        depth--;
        boolean scans = stages.stream().anyMatch(stage -> stage.role() == Stage.Role.PREFIX);
        outline(stages, used, hasLoopsSince(marks[depth]) ? HAS_ROW_WORK : scans ? SCANS : whyFoldIsScalar);
    }

    /** Notes work that differs from row to row as a loop does, so that no loop around it is a vector loop. */
    void noteRowWork() {
        written++;
    }

    boolean hasLoopsSince(int mark) {
        return written > mark;
    }

    /** Each depth has its own lanes, since a sum may be taken while the one around it is open. */
    IrValue lanes() {
        return builder.call(FloatingSum.LANES_AT, lanesByDepth, builder.of(Math.max(depth - 1, 0)));
    }

    /** The loops written, each before those inside it. */
    List<Outline> outlines() {
        return List.copyOf(outlines.values());
    }

    private void outline(List<Stage> stages, Vectors used, @Nullable Reason whyScalar) {
        String label = Stage.describe(stages);
        String place = lifter.place();
        outlines.put(depth + label + place, new Outline(depth, label, used, place, whyScalar));
    }
}
