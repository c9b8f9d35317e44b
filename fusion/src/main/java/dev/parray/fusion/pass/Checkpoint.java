package dev.parray.fusion.pass;

import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.lift.Values;
import dev.parray.fusion.plan.Stage;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a step may change in a range, as it was before a lifted kernel ran. Lifted code never throws of its own accord,
 * but the JVM may fail to link it or to allocate its vectors, half-way. The real functions can then start again.
 */
final class Checkpoint {
    private final Frame frame;
    private final long @Nullable [] words;
    private final List<Runnable> undoings = new ArrayList<>();

    Checkpoint(List<Stage> stages, Frame frame, long base, int from, int to) {
        this.frame = frame;
        boolean keepsState = false;
        for (Stage stage : stages) {
            keepsState |= stage.isSequential();
            Object buffer = stage.folds() ? frame.reference(Frame.bufferIndex(stage)) : null;
            Runnable undo = buffer == null ? null : stage.reduction().mark(buffer);
            if (undo != null) {
                undoings.add(undo);
            }
        }
        // Other threads may share the words of a step that keeps no state.
        this.words = keepsState ? frame.words.clone() : null;
        Node write = writeOverInput(stages, frame);
        if (write != null) {
            keep(write.payload(), write.storage(), write.offset() + base + from, to - from);
        }
    }

    /** Whether a kernel that stopped inside its loop has changed nothing that running the range again would read. */
    static boolean isNeedless(List<Stage> stages, Frame frame) {
        return !stages.getLast().packsRows() && writeOverInput(stages, frame) == null;
    }

    void restore() {
        if (words != null) {
            System.arraycopy(words, 0, frame.words, 0, words.length);
        }
        undoings.forEach(Runnable::run);
    }

    private void keep(Object memory, Storage storage, long from, int count) {
        if (memory instanceof MemorySegment segment) {
            MemorySegment range = segment.asSlice(from * storage.bytes(), (long) count * storage.bytes());
            byte[] copy = range.toArray(ValueLayout.JAVA_BYTE);
            undoings.add(() -> range.copyFrom(MemorySegment.ofArray(copy)));
        } else {
            Object copy = storage.newArray(count);
            System.arraycopy(memory, (int) from, copy, 0, count);
            undoings.add(() -> System.arraycopy(copy, 0, memory, (int) from, count));
        }
    }

    /** The write whose destination the stages fill, if they may also read it. */
    @SuppressWarnings("ReferenceEquality") // Only the very same memory is ever updated in place.
    private static @Nullable Node writeOverInput(List<Stage> stages, Frame frame) {
        Stage last = stages.getLast();
        Vertex vertex = last.isPlainWrite() ? last.vertex() : last.destination();
        if (vertex == null) {
            return null;
        }
        Node write = frame.node(vertex.slot());
        // The second half of a scan finds its prefixes in the destination.
        boolean reads = stages.getFirst().role() == Stage.Role.SCANNED;
        for (Node node : frame.nodes) {
            reads |= node.isStored() && node.payload() == write.payload();
        }
        Values values = frame.values;
        for (int slot = 0; values != null && slot < values.size(); slot++) {
            reads |= values.reference(slot) == write.payload();
        }
        return reads ? write : null;
    }
}
