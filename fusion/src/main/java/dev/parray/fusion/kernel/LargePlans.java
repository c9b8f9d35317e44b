package dev.parray.fusion.kernel;

import dev.parray.fusion.tree.Shape;
import java.util.ArrayDeque;

/**
 * Bounds the memory of cached plans. Small ones are bounded by their number, with the table of shapes. Of the others
 * only the latest are kept, so a program that makes ever longer pipelines does not push out the usual ones.
 */
final class LargePlans {
    private static final int LARGEST_SMALL_PLAN = 64;
    private static final int MOST_NODES = 100_000;

    private record Entry(Shape shape, int nodes) {}

    /** Oldest first. Guarded by the class. */
    private static final ArrayDeque<Entry> KEPT = new ArrayDeque<>();

    private static long nodesKept;

    private LargePlans() {}

    /** Counts a plan that has just been put on a shape, and takes older ones off theirs to make room. */
    static void admit(Shape shape, int nodes) {
        if (nodes > MOST_NODES && shape.isInterned()) {
            shape.keepPlans(null);
        } else if (nodes > LARGEST_SMALL_PLAN && shape.isInterned()) {
            keep(new Entry(shape, nodes));
        }
    }

    private static synchronized void keep(Entry entry) {
        KEPT.add(entry);
        nodesKept += entry.nodes;
        while (nodesKept > MOST_NODES) {
            Entry oldest = KEPT.remove();
            nodesKept -= oldest.nodes;
            oldest.shape.keepPlans(null);
        }
    }
}
