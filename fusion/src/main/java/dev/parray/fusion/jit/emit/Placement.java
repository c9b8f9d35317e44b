package dev.parray.fusion.jit.emit;

import dev.parray.fusion.jit.ir.Block;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Decides where each live value is computed. A pure value sinks into the branch that needs it, but never into a loop.
 * One with a single use is computed there, on the operand stack, and so needs no local.
 */
final class Placement {
    /** Bounds the emitter's recursion, and the operand stack that the JIT copies at every call that it inlines. */
    private static final int MAX_NESTING = 6;

    private final Map<Block, List<IrValue>> statements = new HashMap<>();
    private final Block[] places;
    private final int[] uses;
    private final boolean[] needsLocal;
    private final boolean[] steers;
    private final int[] nesting;

    Placement(List<IrValue> live, IrValue result, Block root) {
        int size = live.get(live.size() - 1).id() + 1;
        places = new Block[size];
        uses = new int[size];
        needsLocal = new boolean[size];
        steers = new boolean[size];
        nesting = new int[size];
        places[result.id()] = root;
        uses[result.id()] = 1;
        for (int index = live.size() - 1; index >= 0; index--) {
            place(live.get(index));
        }
        for (IrValue value : live) {
            if (!isInline(value)) {
                Block place = places[value.id()];
                List<IrValue> list = statements.get(place);
                if (list == null) {
                    list = new ArrayList<>();
                    statements.put(place, list);
                }
                list.add(value);
            }
        }
    }

    /** One more than the greatest id of a live value. */
    int size() {
        return places.length;
    }

    List<IrValue> statements(Block block) {
        return statements.getOrDefault(block, List.of());
    }

    boolean isInline(IrValue value) {
        return value.isConstant() || value.op() == Op.PARAMETER || !needsLocal[value.id()];
    }

    /** Whether a block runs on this condition, so that the processor has to predict it anyway. */
    boolean steers(IrValue condition) {
        return steers[condition.id()];
    }

    /** Every user comes later in the order of writing, and so has been placed. */
    private void place(IrValue value) {
        int id = value.id();
        Block place = value.block();
        if (value.isPure()) {
            place = places[id];
            for (Block block = place; block != value.block(); block = block.parent()) {
                place = block.isLoop() ? block.parent() : place;
            }
        }
        boolean loops = value.isVarying() && value.runsLaneByLane();
        needsLocal[id] |= !value.isPure() || loops || uses[id] > 1 || place != places[id] || nesting[id] > MAX_NESTING;
        places[id] = place;
        // A shared comparison is made again by each branch on it.
        boolean rereads = loops || (value.op().compares() && !value.isVarying() && needsLocal[id]);
        for (IrValue operand : value.inputs()) {
            int used = operand.id();
            places[used] = uses[used]++ == 0 ? place : around(places[used], place);
            needsLocal[used] |= rereads;
            steers[used] |= value.op() == Op.WHEN;
            nesting[used] = needsLocal[id] ? 1 : nesting[id] + 1;
        }
    }

    private static Block around(Block first, Block second) {
        Block left = first;
        Block right = second;
        while (left != right) {
            if (left.depth() > right.depth()) {
                left = left.parent();
            } else {
                right = right.parent();
            }
        }
        return left;
    }
}
