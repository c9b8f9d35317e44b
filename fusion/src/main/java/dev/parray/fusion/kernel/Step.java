package dev.parray.fusion.kernel;

import dev.parray.fusion.emit.Emitter;
import dev.parray.fusion.emit.Kernel;
import dev.parray.fusion.ir.Builder;
import dev.parray.fusion.ir.Value;
import dev.parray.fusion.nest.Nesting;
import dev.parray.fusion.plan.Stage;
import dev.parray.fusion.tree.Kind;
import dev.parray.fusion.tree.Reductions;
import dev.parray.fusion.tree.Shape;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Stages that run in one kernel. It always has one that calls the real functions, and may have a lifted one too. */
public final class Step {
    private final List<Stage> stages;
    private final List<Stage> outputs;
    private final @Nullable Code lifted;
    private final boolean hasShortForm;

    /** The lifted kernel starts at a multiple of this: of its width, and in a vector loop never inside a run. */
    private final int alignment;

    private final boolean mayMultiply;
    private volatile @Nullable Kernel real;
    private volatile @Nullable Kernel fast;
    private volatile @Nullable Kernel check;
    private volatile boolean distrusted;
    private boolean ran;

    /** A kernel's IR. */
    record Draft(Builder builder, Value result) {}

    /**
     * The lifted form of a step.
     *
     * @param check runs the lifted stages and the real functions side by side, and tells the frame if they differ
     * @param width the positions in one iteration of the main loop
     */
    record Code(Draft kernel, Draft check, int width, List<Nesting.Outline> innerLoops) {}

    Step(List<Stage> stages, List<Stage> outputs, @Nullable Code lifted, boolean mayMultiply) {
        this.mayMultiply = mayMultiply;
        this.stages = stages;
        this.outputs = outputs;
        this.lifted = lifted;
        boolean shortForm = false;
        int multiple = lifted == null ? 1 : lifted.width;
        for (Stage stage : stages) {
            shortForm |= stage.hasShortForm();
            multiple = stage.foldsInRuns() && multiple > 1 ? Math.max(multiple, Reductions.RUN) : multiple;
        }
        this.hasShortForm = shortForm;
        this.alignment = multiple;
    }

    public List<Stage> stages() {
        return stages;
    }

    /** The stages whose values later steps read from buffers. */
    List<Stage> outputs() {
        return outputs;
    }

    @Nullable
    Code lifted() {
        return lifted;
    }

    /** Whether the lifted kernel has produced results. */
    boolean hasRun() {
        return ran;
    }

    boolean isDistrusted() {
        return distrusted;
    }

    /** Makes the kernel that calls the real functions, so that the threads of a job do not each make one. */
    public void prepare() {
        real();
    }

    private Kernel real() {
        Kernel kernel = real;
        if (kernel == null) {
            kernel = emit(KernelWriter.real(stages, outputs, mayMultiply), "scalar");
            real = kernel;
        }
        return kernel;
    }

    /** Whether the lifted kernel may run on a frame. A vector loop cannot follow the order of a short array. */
    boolean suits(Frame frame) {
        return lifted != null && !distrusted && !(hasShortForm && lifted.width > 1 && frame.isShort());
    }

    /** Runs a range. The real functions take the tail, and whatever the lifted kernel bails out of. */
    public void run(Frame frame, long base, int from, int to) {
        Code code = lifted;
        if (code == null || !suits(frame)) {
            real().run(frame, base, from, to);
            return;
        }
        Kernel kernel = fast;
        if (kernel == null) {
            kernel = emit(code.kernel, "lifted");
            fast = kernel;
        }
        int stretch = alignment;
        for (int at = from; at < to; ) {
            int start = at;
            if ((at & (alignment - 1)) == 0 && to - at >= alignment) {
                at = kernel.run(frame, base, at, to);
                if (!ran && at > start) {
                    ran = true;
                }
                if (at >= to) {
                    return;
                }
                frame.clearInnerLanes();
                // Where it keeps bailing out, ask it less and less often.
                stretch = at - start >= 4 * alignment ? alignment : 2 * stretch;
            }
            int end = Math.min(to, (at + stretch) & -alignment);
            if (real().run(frame, base, at, end) < end) {
                return;
            }
            at = end;
        }
    }

    /**
     * Calls the lifted kernel on an empty range, which changes nothing. The JIT compiles a method by its count of
     * calls, so this brings that forward without running cold vector code.
     */
    void prod(Frame frame, int at, int times) {
        Kernel kernel = fast;
        for (int i = 0; kernel != null && suits(frame) && i < times; i++) {
            kernel.run(frame, 0, at, at);
        }
    }

    /** Compares the lifted code with the functions that are loaded, and stops using it if they differ. */
    void verify(Frame frame, long base, int from, int to) {
        if (lifted == null || distrusted) {
            return;
        }
        Kernel kernel = check;
        if (kernel == null) {
            kernel = emit(lifted.check, "check");
            check = kernel;
        }
        Stage last = stages.getLast();
        if (last.kind() == Kind.PACK_ROWS) {
            frame.setReference(Frame.heldIndex(last), Pass.newRowBuffer(last, frame));
        }
        frame.mismatch = false;
        try {
            for (int at = from; at < to; at++) {
                at = kernel.run(frame, base, at, to);
                frame.clearInnerLanes();
            }
        } catch (CancellationException cancelled) {
            throw cancelled;
        } catch (RuntimeException | AssertionError notForeseen) {
            frame.mismatch = true;
        }
        if (frame.mismatch) {
            distrusted = true;
        }
    }

    private Kernel emit(Draft draft, String form) {
        long start = System.nanoTime();
        Kernel kernel = Emitter.emit(draft.builder, draft.result, form);
        Shape.kernelMade();
        Embedder.get().kernelMade(this, form, System.nanoTime() - start);
        return kernel;
    }
}
