package dev.parray.run;

import dev.parray.fusion.kernel.Plan;
import dev.parray.fusion.tree.Functions;
import dev.parray.fusion.tree.Kind;
import dev.parray.fusion.tree.Node;
import dev.parray.fusion.tree.Reductions;
import dev.parray.fusion.tree.Trait;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** Finds the segments of confined arenas, which only the caller may touch. */
final class Confinement {
    /** Never started. It stands for any thread but the caller, and inherits nothing that it could pin. */
    private static final Thread STRANGER = new Thread(null, null, "parray-stranger", 0, false);

    private Confinement() {}

    /** Whether any node, or any array that a node's function captures, is confined. */
    static boolean holds(Node[] nodes) {
        List<Node> captured = new ArrayList<>();
        for (Node node : nodes) {
            if (node.hasFunction()) {
                Functions.addCapturedArrays(node.payload(), captured);
            } else if ((node.kind() == Kind.STORED || node.kind() == Kind.WRITE)
                    && node.payload() instanceof MemorySegment segment
                    && !segment.isAccessibleBy(STRANGER)) {
                return true;
            }
        }
        for (Node array : captured) {
            if (array.shape().has(Trait.OFF_HEAP)
                    && holds(Plan.of(Reductions.of(Kind.COUNT, array)).nodes())) {
                return true;
            }
        }
        return false;
    }
}
