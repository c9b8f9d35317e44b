package dev.parray.run;

import static dev.parray.fusion.tree.Reductions.BLOCK;

import dev.parray.fusion.ir.Storage;
import dev.parray.fusion.kernel.Pieces;
import dev.parray.fusion.kernel.Plan;
import dev.parray.fusion.tree.Node;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * Stores the first elements of a filtered array. The pass runs in parts that double in length until enough are found,
 * so it does at most about twice the work that they need. A failure after the last of them is discarded.
 */
final class Head implements BlockAction {
    private static final long SHORTEST_PART = 64;

    private final Storage storage;

    /** What the blocks of the current part have kept, by their first position. */
    private final NavigableMap<Long, Pieces> blocks = new ConcurrentSkipListMap<>();

    private Pieces found = Pieces.NONE;

    private Head(Storage storage) {
        this.storage = storage;
    }

    /** At least {@code count} elements, or all if there are fewer, from the plan that packs them. */
    static Node store(Plan.Bound packing, long count, Evaluation evaluation) {
        Head head = new Head(Storage.arrayOf(packing.root().type()));
        PassRun run = new PassRun(packing, evaluation.scope, evaluation.settings, head, BLOCK);
        long extent = packing.root().extent();
        // A scan cannot stop inside a block and go on later.
        long shortest = Math.max(packing.pass().scans() ? BLOCK : SHORTEST_PART, Long.highestOneBit(count));
        for (long from = 0, to; from < extent && head.found.length() < count; from = to) {
            to = from + Math.min(Math.max(from, shortest), extent - from);
            try {
                run.part(from, to);
                head.join(to, count);
            } catch (CancellationException | OutOfMemoryError notOfOneElement) {
                throw notOfOneElement;
            } catch (Throwable failure) {
                if (run.failedAt() <= to) {
                    head.join(run.failedAt(), count);
                }
                if (head.found.length() < count) {
                    throw failure;
                }
            }
        }
        return Joining.join(head.found, packing.root().type());
    }

    /** Adds the blocks that start before {@code end} to what is found, until that has {@code count} elements. */
    private void join(long end, long count) {
        for (Map.Entry<Long, Pieces> block : blocks.entrySet()) {
            if (block.getKey() < end && found.length() < count) {
                found = found.then(block.getValue());
            }
        }
        blocks.clear();
    }

    @Override
    public void accept(long position, Object[] buffers, int count) {
        if (count > 0) {
            blocks.put(position, Pieces.copyOf(storage, buffers[0], count));
        }
    }

    @Override
    public boolean callsUser() {
        return false;
    }
}
