package dev.parray.fusion.exec;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Trait;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.pass.CachedPlan;
import dev.parray.fusion.pass.Frame;
import dev.parray.fusion.pass.LiftedPass;
import dev.parray.fusion.pass.Pass;
import dev.parray.fusion.plan.Stage;
import java.lang.foreign.MemorySegment;

/**
 * The array or segment that {@code into} fills. The pipeline writes straight to it when each of its reads is proven to
 * miss it or to hit only the element being written, and otherwise to a temporary.
 */
@SuppressWarnings("ReferenceEquality") // Aliasing is a matter of identity.
final class Destination {
    /** A temporary this short costs less than reading the functions' bytecode would. */
    private static final int SHORTEST_PROVEN = 1024;

    private final Storage storage;
    private final Object memory;
    private final long offset;
    private final long capacity;

    Destination(Storage storage, Object memory, long offset, long capacity) {
        if (offset < 0 || offset > capacity) {
            throw new IndexOutOfBoundsException("offset " + offset + " is out of bounds for length " + capacity);
        }
        this.storage = storage;
        this.memory = memory;
        this.offset = offset;
        this.capacity = capacity;
    }

    long fill(Node lazy, Evaluation evaluation) {
        Node array = lazy.length() == Node.UNKNOWN ? evaluation.staged(lazy) : lazy;
        array = array.length() == Node.UNKNOWN
                ? evaluation.temporary(array, "as into must know that it fits before it writes")
                : array;
        if (array.length() > capacity - offset) {
            throw new IndexOutOfBoundsException(
                    array.length() + " elements do not fit from offset " + offset + " in length " + capacity);
        }
        CachedPlan.Bound bound = evaluation.stage(Reductions.write(array, storage, memory, offset));
        if (leavesAlias(bound) || functionsMayAlias(bound, evaluation.settings)) {
            Node result =
                    evaluation.temporary(bound.root().first(), "as the pipeline may read the destination of into");
            evaluation.total(Reductions.write(result, storage, memory, offset));
        } else {
            evaluation.run(bound);
        }
        return array.length();
    }

    private boolean leavesAlias(CachedPlan.Bound bound) {
        Node[] nodes = bound.nodes();
        for (int slot = 0; slot < nodes.length; slot++) {
            Node node = nodes[slot];
            if (node.kind() == Kind.STORED && overlaps(node.payload())) {
                if (!isAligned(node) || !isReadAtOwnPosition(bound.pass(), slot)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isReadAtOwnPosition(Pass pass, int slot) {
        boolean read = false;
        for (Stage stage : pass.stages()) {
            if (stage.kind() == Kind.APPEND) {
                return false;
            }
            if (stage.vertex().slot() == slot) {
                if (stage.position() != null) {
                    return false;
                }
                read = true;
            }
        }
        return read;
    }

    private boolean isAligned(Node leaf) {
        return leaf.storage() == storage && leaf.payload() == memory && leaf.offset() == offset;
    }

    private boolean functionsMayAlias(CachedPlan.Bound bound, Settings settings) {
        if (!bound.root().shape().has(Trait.WORKS)) {
            return false;
        }
        Frame frame = bound.pass().newFrame(bound.nodes());
        var tiers = frame.tiers(false, settings.fastMath());
        if (tiers.lifted() == null && frame.extent() < SHORTEST_PROVEN) {
            return true;
        }
        LiftedPass lifted = tiers.lift(frame);
        return lifted == null || lifted.mayRead(frame, this::overlaps, memory, offset);
    }

    private boolean overlaps(Object other) {
        if (other == memory || !(other instanceof MemorySegment || memory instanceof MemorySegment)) {
            return other == memory;
        }
        if (other instanceof MemorySegment one && memory instanceof MemorySegment two) {
            return one.asOverlappingSlice(two).isPresent();
        }
        return other instanceof MemorySegment segment
                ? isViewOf(segment, memory)
                : isViewOf((MemorySegment) memory, other);
    }

    /** A read-only heap segment hides its array, so it may be a view of any. */
    private static boolean isViewOf(MemorySegment segment, Object array) {
        return !segment.isNative() && segment.heapBase().orElse(array) == array;
    }
}
