package dev.parray.fusion.pass;

import dev.parray.fusion.expr.Shape;
import java.util.ArrayDeque;

/**
 * Bounds the memory and the generated classes of cached plans, by taking the oldest off their shapes. Large plans have a
 * budget of their own, so a program that makes ever longer pipelines does not push out the usual ones.
 */
final class PlanBudget {
    private static final int LARGEST_SMALL_PLAN = 64;

    /** Counted in plans. */
    private static final PlanBudget SMALL = new PlanBudget(3_000);

    /** Counted in nodes. */
    private static final PlanBudget LARGE = new PlanBudget(100_000);

    private record Entry(Shape shape, int weight) {}

    private final ArrayDeque<Entry> oldestFirst = new ArrayDeque<>();
    private final int limit;
    private int used;

    private PlanBudget(int limit) {
        this.limit = limit;
    }

    /** Counts a plan that has just been put on a shape. One that is not interned goes with its nodes. */
    static void admit(Shape shape, int nodes) {
        if (!shape.isInterned()) {
            return;
        }
        if (nodes > LARGE.limit) {
            shape.keepPlans(null);
        } else if (nodes > LARGEST_SMALL_PLAN) {
            LARGE.keep(new Entry(shape, nodes));
        } else {
            SMALL.keep(new Entry(shape, 1));
        }
    }

    private synchronized void keep(Entry entry) {
        oldestFirst.add(entry);
        used += entry.weight;
        while (used > limit) {
            Entry oldest = oldestFirst.remove();
            used -= oldest.weight;
            oldest.shape.keepPlans(null);
        }
    }
}
