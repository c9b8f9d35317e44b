package dev.parray.fusion.pass;

import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.lift.Arguments;
import dev.parray.fusion.jit.lift.Read;
import dev.parray.fusion.jit.lift.Reason;
import dev.parray.fusion.jit.lift.Values;
import dev.parray.fusion.plan.Stage;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A pass with its functions lifted, as far as they could be, and what that proved about them. */
public final class LiftedPass {
    private final Program program;
    private final Arguments arguments;
    private final Proof proof;
    private final Map<Stage, Reason> reasons;
    private final Map<IrValue, Vertex> ownPositions;
    private final List<Read> reads;
    private final int width;

    /** Hints that any thread may set, and that stay set. */
    private boolean guarded;

    private boolean sharedOutsideInitialiser;

    /**
     * @param pure every function was read, and has no effects
     * @param loops some function has a loop, so its cost depends on the data
     * @param costly some function calls {@code Math.exp} or the like
     * @param nested some function builds or runs a pipeline
     * @param pureButForPieces as {@code pure}, leaving aside the pieces of appends, which have passes of their own
     * @param skipsClasses some function may use further classes on its way to throwing
     */
    record Proof(
            boolean pure,
            boolean loops,
            boolean costly,
            boolean nested,
            boolean skipsClasses,
            boolean pureButForPieces) {}

    LiftedPass(
            Program program,
            Arguments arguments,
            Proof proof,
            Map<Stage, Reason> reasons,
            Map<IrValue, Vertex> ownPositions) {
        this.program = program;
        this.arguments = arguments;
        this.proof = proof;
        this.reasons = reasons;
        this.ownPositions = ownPositions;
        this.guarded = arguments.hasGuards();
        this.reads = arguments.reads();
        this.width = program.steps().stream()
                .map(Step::lifted)
                .mapToInt(code -> code == null ? 0 : code.width())
                .max()
                .orElse(0);
    }

    public Program program() {
        return program;
    }

    /** Whether what was proved depends on the objects that the functions capture. */
    boolean isGuarded() {
        return guarded;
    }

    /** The most positions that a lifted step takes at a time, or 0 if no step is lifted. */
    int width() {
        return width;
    }

    boolean isDistrusted() {
        return program.whyDistrusted() != null;
    }

    /** Whether every function outside the pieces of appends is free of effects, for the captures that this fits. */
    boolean isPureButForPieces() {
        return proof.pureButForPieces;
    }

    boolean isCheap() {
        return proof.pure && !proof.loops && !proof.costly;
    }

    /** Whether no function runs a pipeline, whatever it captures. */
    boolean isSelfContained() {
        return proof.pure && !proof.nested && !guarded;
    }

    /** Whether the frame's elements may be computed twice: that costs little, and nobody can tell. */
    public boolean isReplayable(Frame frame) {
        return isCheap() && proves(frame);
    }

    /** Whether every element costs about the same, on every call. */
    public boolean isSteady(Frame frame) {
        return proof.pure && !proof.loops && (!guarded || fits(frame));
    }

    /** Reads the captured values, once per frame. False if the lifted code assumes something that does not hold. */
    @SuppressWarnings("ReferenceEquality")
    boolean fits(Frame frame) {
        if (frame.valuesOwner != this) {
            frame.values = arguments.read(frame);
            frame.valuesOwner = this;
            if (frame.values == null && !guarded) {
                guarded = true;
            }
        }
        return frame.values != null;
    }

    /** Whether the frame's functions are pure, and use no class that has yet to be initialised. */
    public boolean proves(Frame frame) {
        return proof.pure && fits(frame) && frame.values != null && frame.values.allInitialised() && !isDistrusted();
    }

    /**
     * Whether functions that this {@link #proves} cannot wait for a static initialiser. The classes in which they are
     * written are known to be initialised only once they have been shared from outside any initialiser.
     */
    public boolean needsNoInitialiser() {
        return sharedOutsideInitialiser && !proof.skipsClasses;
    }

    public void noteSharedOutsideInitialiser() {
        sharedOutsideInitialiser = true;
    }

    /** Whether a frame's functions, which this {@link #proves}, use an object that passes the test. */
    public boolean uses(Frame frame, Predicate<Object> test) {
        Values values = Objects.requireNonNull(fits(frame) ? frame.values : null);
        for (int slot = 0; slot < values.size(); slot++) {
            Object value = values.reference(slot);
            if (value != null && test.test(value)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Whether the functions may read memory that {@code overlaps}, other than the element of {@code destination} that
     * the same position writes, at {@code offset} plus that position.
     */
    public boolean mayRead(Frame frame, Predicate<Object> overlaps, Object destination, long offset) {
        Values values = proves(frame) ? frame.values : null;
        if (values == null) {
            return true;
        }
        for (int slot = 0; slot < values.size(); slot++) {
            Object value = values.reference(slot);
            if (reaches(value, overlaps, frame.extent())
                    && (!destination.equals(value) || !isReadInPlace(slot, frame, offset))) {
                return true;
            }
        }
        return false;
    }

    /** Also true of a table with more rows than the pass has positions: a temporary costs less than searching that. */
    private static boolean reaches(@Nullable Object value, Predicate<Object> overlaps, long mostRows) {
        if (value instanceof Object[] rows && rows.getClass().getComponentType().isArray()) {
            for (Object row : rows) {
                if (rows.length > mostRows || reaches(row, overlaps, mostRows / rows.length)) {
                    return true;
                }
            }
        }
        return value != null && overlaps.test(value);
    }

    private boolean isReadInPlace(int slot, Frame frame, long offset) {
        for (Read read : reads) {
            Vertex range = ownPositions.get(read.index());
            if (read.reference() == slot
                    && (range == null || frame.node(range.slot()).offset() != offset)) {
                return false;
            }
        }
        return !proof.nested;
    }

    /** The stages that keep a step scalar: those with a cause in the user's code if there are any, as the others follow. */
    public List<Stage> culprits(List<Stage> stages) {
        List<Stage> refused = stages.stream().filter(reasons::containsKey).toList();
        List<Stage> placed =
                refused.stream().filter(stage -> reason(stage).place() != null).toList();
        return placed.isEmpty() ? List.of(refused.getFirst()) : placed;
    }

    /** Why one of the {@link #culprits} was not lifted. */
    public Reason reason(Stage culprit) {
        return Objects.requireNonNull(reasons.get(culprit));
    }

    String whyScalar(List<Stage> stages) {
        return culprits(stages).stream()
                .map(stage -> reason(stage).toString())
                .distinct()
                .collect(Collectors.joining("; "));
    }
}
