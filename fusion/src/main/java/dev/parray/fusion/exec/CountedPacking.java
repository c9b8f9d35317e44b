package dev.parray.fusion.exec;

import static dev.parray.fusion.expr.Reductions.BLOCK;

import dev.parray.fusion.expr.Node;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.pass.CachedPlan;
import dev.parray.fusion.pass.Frame;
import dev.parray.fusion.pass.LiftedPass;
import dev.parray.fusion.pass.Pass;
import java.util.ConcurrentModificationException;
import org.jspecify.annotations.Nullable;

/**
 * Stores a filtered array in two runs of its pass: the first counts the elements of each block, and the second copies
 * them to their place. Where a cheap filter keeps much, that beats keeping pieces to join, and needs half the memory.
 */
public final class CountedPacking implements BlockAction {
    private static final float LEAST_DENSITY = 0.4f;
    private static final int FEWEST_BLOCKS = 8;

    /** The count of each block, one place late, and then where each block starts. */
    private final int[] starts;

    private @Nullable Object result;

    private CountedPacking(int blocks) {
        starts = new int[blocks + 1];
    }

    /** Whether the last call kept much, and the pass has been lifted and so proved cheap and free of effects. */
    public static boolean suits(CachedPlan.Bound packing, Settings settings) {
        long extent = packing.root().extent();
        if (extent < FEWEST_BLOCKS * BLOCK || extent > Storage.MAX_ARRAY_LENGTH) {
            return false;
        }
        Pass pass = packing.pass();
        if (pass.density() < LEAST_DENSITY || pass.needsHost()) {
            return false;
        }
        Frame frame = pass.newFrame(packing.nodes());
        LiftedPass lifted = frame.lifted(settings.fastMath());
        return lifted != null && lifted.isReplayable(frame);
    }

    static Node store(CachedPlan.Bound packing, Evaluation evaluation) {
        CountedPacking action =
                new CountedPacking((int) Math.ceilDiv(packing.root().extent(), BLOCK));
        evaluation.handOver(packing, action, BLOCK);
        int[] starts = action.starts;
        for (int block = 1; block < starts.length; block++) {
            starts[block] += starts[block - 1];
        }
        Node stored = Joining.allocate(packing.root().type(), starts[starts.length - 1]);
        action.result = stored.payload();
        evaluation.handOver(packing, action, BLOCK);
        return stored;
    }

    @Override
    public void accept(long position, Object[] buffers, int count) {
        int block = (int) (position / BLOCK);
        if (result == null) {
            starts[block + 1] = count;
        } else if (count == starts[block + 1] - starts[block]) {
            System.arraycopy(buffers[0], 0, result, starts[block], count);
        } else {
            throw new ConcurrentModificationException("an array was changed while a filter was reading it");
        }
    }

    @Override
    public boolean callsUser() {
        return false;
    }

    @Override
    public boolean takesPartialBlocks() {
        return false;
    }
}
