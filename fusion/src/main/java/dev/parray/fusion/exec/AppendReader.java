package dev.parray.fusion.exec;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.pass.CachedPlan;
import dev.parray.fusion.pass.Frame;
import dev.parray.fusion.plan.Stage;
import dev.parray.gang.work.Scope;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Supplies the blocks of an append: in place from one stored piece, or else in a buffer, each piece by its own pass.
 */
final class AppendReader {
    private final Stage stage;
    private final Storage storage;
    private final List<Node> pieces = new ArrayList<>();
    private final long[] starts;
    /** What the slices above the append add to the loop's position. */
    private final long shift;

    AppendReader(Stage append, Frame frame) {
        this.stage = append;
        this.storage = Storage.arrayOf(append.type());
        // An append that occurs again stays one piece, so doubling an array many times takes linear time.
        Set<Node> opened = new HashSet<>();
        ArrayDeque<Node> pending = new ArrayDeque<>();
        pending.push(frame.node(append));
        while (!pending.isEmpty()) {
            Node node = pending.pop();
            if (node.kind() == Kind.APPEND && opened.add(node)) {
                pending.push(node.second());
                pending.push(node.first());
            } else if (node.length() > 0) {
                pieces.add(node);
            }
        }
        this.starts = new long[pieces.size() + 1];
        for (int i = 0; i < pieces.size(); i++) {
            starts[i + 1] = starts[i] + pieces.get(i).length();
        }
        long sliced = 0;
        for (Stage slice = append.position(); slice != null; slice = slice.position()) {
            sliced += frame.node(slice).offset();
        }
        this.shift = sliced;
    }

    void fill(PassRun run, Frame frame, long base, int from, int to) {
        int found = Arrays.binarySearch(starts, shift + base + from);
        for (int at = from, index = found >= 0 ? found : -found - 2; at < to; index++) {
            long first = shift + base + at - starts[index];
            Node piece = pieces.get(index);
            int count = (int) Math.min(to - at, piece.length() - first);
            boolean isPlain = piece.isPlainArray();
            if (isPlain && count == to - from) {
                frame.readAppendFrom(stage, piece.payload(), (int) (piece.offset() + first) - from);
            } else if (isPlain) {
                System.arraycopy(piece.payload(), (int) (piece.offset() + first), frame.bufferAppend(stage), at, count);
            } else {
                Object buffer = frame.bufferAppend(stage);
                Node write = Reductions.write(Nodes.slice(piece, first, first + count), storage, buffer, at);
                compute(run, new PassRun(CachedPlan.of(write), Scope.current(), run.settings), frame, at);
            }
            at += count;
        }
    }

    private static void compute(PassRun outer, PassRun piece, Frame frame, int at) {
        try {
            (outer.mayShareWithinBlock() ? piece : piece.alone()).run();
        } catch (Throwable failure) {
            frame.reach(piece.failedAt() == Long.MAX_VALUE ? at : at + (int) piece.failedAt());
            throw failure;
        }
    }
}
