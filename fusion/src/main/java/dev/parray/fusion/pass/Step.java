package dev.parray.fusion.pass;

import dev.parray.fusion.codegen.Nesting;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.jit.emit.Emitter;
import dev.parray.fusion.jit.emit.Kernel;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.lift.LifterFaults;
import dev.parray.fusion.jit.lift.Reason;
import dev.parray.fusion.plan.Stage;
import dev.parray.gang.work.Recorder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Stages that run in one kernel. It always has one that calls the real functions, and may have a lifted one too. */
public final class Step {
    /** A kernel gets a {@link Checkpoint} for this many ranges, by which time the JVM has linked what it uses. */
    private static final int CHECKPOINTED_RANGES = 256;

    private final List<Stage> stages;
    private final List<Stage> outputs;
    private final @Nullable Code lifted;
    private final List<Stage> inOrder = new ArrayList<>();
    private final boolean hasShortForm;
    private final boolean packsRows;

    /** The lifted kernel starts at a multiple of this: of its width, and in a vector loop never inside a run. */
    private final int alignment;

    private final boolean mayMultiply;
    private volatile @Nullable Kernel real;
    private volatile @Nullable Kernel fast;
    private volatile @Nullable Kernel check;
    private volatile @Nullable String whyDistrusted;
    private boolean ran;
    private int ranges;

    /** A kernel's IR. */
    public record Draft(Builder builder, IrValue result) {}

    /**
     * The lifted form of a step.
     *
     * @param check runs the lifted stages and the real functions side by side, and tells the frame if they differ
     * @param width the positions in one iteration of the main loop
     * @param whyScalar why the kernel has no vector loop, if that holds for all of its loops
     * @param slowLanes what its vector loops do for each lane in turn
     */
    public record Code(
            Draft kernel,
            Draft check,
            int width,
            List<Nesting.Outline> innerLoops,
            @Nullable Reason whyScalar,
            List<Reason> slowLanes) {}

    Step(List<Stage> stages, List<Stage> outputs, @Nullable Code lifted, boolean mayMultiply) {
        this.mayMultiply = mayMultiply;
        this.stages = stages;
        this.outputs = outputs;
        this.lifted = lifted;
        boolean shortForm = false;
        int multiple = lifted == null ? 1 : lifted.width;
        for (Stage stage : stages) {
            if (stage.isInOrder()) {
                inOrder.add(stage);
            }
            shortForm |= stage.folds() && stage.reduction().hasShortForm();
            multiple = stage.folds() && stage.reduction().foldsInRuns() && multiple > 1
                    ? Math.max(multiple, Reductions.RUN)
                    : multiple;
        }
        this.hasShortForm = shortForm;
        this.packsRows = stages.getLast().packsRows();
        this.alignment = multiple;
    }

    public List<Stage> stages() {
        return stages;
    }

    /** The stages that go on from where the block before ended. */
    List<Stage> inOrder() {
        return inOrder;
    }

    /** The stages whose values later steps read from buffers. */
    List<Stage> outputs() {
        return outputs;
    }

    @Nullable
    public Code lifted() {
        return lifted;
    }

    /** Whether the lifted kernel has produced results. */
    public boolean hasRun() {
        return ran;
    }

    /** Why the lifted kernel is no longer used, or null. */
    @Nullable
    public String whyDistrusted() {
        return whyDistrusted;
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
        return lifted != null && whyDistrusted == null && !(hasShortForm && lifted.width > 1 && frame.isShort());
    }

    /** Runs a range through the real functions alone. */
    void runReal(Frame frame, long base, int from, int to) {
        real().run(frame, base, from, to);
    }

    /** Runs a range. The real functions take the tail, and whatever the lifted kernel bails out of. */
    public void run(Frame frame, long base, int from, int to) {
        Kernel kernel = suits(frame) ? fast() : null;
        if (kernel == null) {
            real().run(frame, base, from, to);
            return;
        }
        int stretch = alignment;
        for (int at = from; at < to; ) {
            int start = at;
            if ((at & (alignment - 1)) == 0 && to - at >= alignment) {
                at = runLifted(kernel, frame, base, at, to);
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

    private @Nullable Kernel fast() {
        Kernel kernel = fast;
        if (kernel == null && lifted != null) {
            kernel = emitOptional(lifted.kernel, "lifted");
            fast = kernel;
        }
        return kernel;
    }

    /** Returns the offset that was reached. If the kernel fails, the real functions run the whole range. */
    private int runLifted(Kernel kernel, Frame frame, long base, int from, int to) {
        Checkpoint checkpoint = null;
        if (ranges < CHECKPOINTED_RANGES || packsRows) {
            checkpoint = new Checkpoint(stages, frame, base, from, to);
            ranges = Math.min(ranges + 1, CHECKPOINTED_RANGES);
        }
        try {
            int reached = kernel.run(frame, base, from, to);
            if (!ran && reached > from) {
                ran = true;
            }
            return reached;
        } catch (Throwable fault) {
            frame.clearInnerLanes();
            if (checkpoint != null) {
                checkpoint.restore();
            }
            boolean mayRepeat =
                    checkpoint != null || (fault instanceof LinkageError && Checkpoint.isNeedless(stages, frame));
            if (fault instanceof CancellationException || !mayRepeat) {
                distrustIf(fault instanceof LinkageError, fault);
                throw fault;
            }
            // A fault of the input, such as a closed arena, is thrown again here, and is not held against the kernel.
            real().run(frame, base, from, to);
            distrustIf(!(fault instanceof VirtualMachineError), fault);
            return to;
        }
    }

    /** A lack of heap or stack may pass, and anything else would only happen again. */
    private void distrustIf(boolean lasts, Throwable fault) {
        if (lasts) {
            whyDistrusted = LifterFaults.explain(fault);
        }
    }

    /**
     * Calls the lifted kernel on an empty range, which changes nothing. The JIT compiles a method by its count of
     * calls, so this brings that forward without running cold vector code.
     */
    void prod(Frame frame, int at, int times) {
        Kernel kernel = fast;
        try {
            for (int i = 0; kernel != null && suits(frame) && i < times; i++) {
                kernel.run(frame, 0, at, at);
            }
        } catch (RuntimeException | LinkageError | VirtualMachineError fault) {
            distrustIf(!(fault instanceof VirtualMachineError), fault);
        }
    }

    /**
     * Compares the lifted code with the functions that are loaded, and stops using it if they differ. Returns false if
     * there was no heap or stack to do that with.
     */
    boolean verify(Frame frame, long base, int from, int to) {
        if (lifted == null || whyDistrusted != null) {
            return true;
        }
        Kernel kernel = check;
        if (kernel == null) {
            kernel = emitOptional(lifted.check, "check");
            check = kernel;
        }
        Stage last = stages.getLast();
        if (packsRows) {
            frame.setReference(Frame.heldIndex(last), last.reduction().newBuffer(frame.node(last)));
        }
        frame.mismatch = false;
        try {
            for (int at = from; kernel != null && at < to; at++) {
                at = kernel.run(frame, base, at, to);
                frame.clearInnerLanes();
            }
        } catch (CancellationException cancelled) {
            throw cancelled;
        } catch (VirtualMachineError | IllegalStateException | WrongThreadException notOfTheKernel) {
            // The last two come from an arena that may not be read, which the real functions will report.
            return false;
        } catch (Throwable notForeseen) {
            whyDistrusted = LifterFaults.explainMismatch(notForeseen);
        } finally {
            frame.clearInnerLanes();
        }
        if (frame.mismatch) {
            whyDistrusted = LifterFaults.explainMismatch(null);
        }
        return kernel != null;
    }

    private @Nullable Kernel emitOptional(Draft draft, String form) {
        try {
            return emit(draft, form);
        } catch (RuntimeException | Error fault) {
            distrustIf(!(fault instanceof VirtualMachineError), fault);
            return null;
        }
    }

    private Kernel emit(Draft draft, String form) {
        long start = System.nanoTime();
        Kernel kernel = Emitter.emit(draft.builder, draft.result, form);

        if (Recorder.isOn()) {
            KernelMadeEvent.record(Stage.describe(stages), form, System.nanoTime() - start);
        }
        return kernel;
    }
}
