package dev.parray.fusion.exec;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.expr.Trait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Sorts reductions into loops: those over the same positions share one. */
public final class Grouping {
    /** For each reduction, the number of its loop. */
    private final int[] loopOf;

    /** For each loop, the number of its reductions. */
    private final int[] counts;

    private final int loops;
    private final Node root;

    public Grouping(Node[] reductions) {
        this.loopOf = new int[reductions.length];
        this.counts = new int[reductions.length];
        this.loops = readOneArray(reductions) ? 1 : numberLoops(reductions, loopOf);
        Node[] joined = new Node[loops];
        for (int i = 0; i < reductions.length; i++) {
            int loop = loopOf[i];
            joined[loop] =
                    counts[loop]++ == 0 ? reductions[i] : Reductions.join(Kind.TOGETHER, joined[loop], reductions[i]);
        }
        Node all = joined[0];
        for (int loop = 1; loop < loops; loop++) {
            all = Reductions.join(Kind.APART, all, joined[loop]);
        }
        this.root = all;
    }

    /** Whether all go through the same flat array. That is usual, and a short row should not pay for a map. */
    @SuppressWarnings("ReferenceEquality") // Sharing is a matter of identity.
    private static boolean readOneArray(Node[] reductions) {
        Node array = reductions[0].first();
        for (Node reduction : reductions) {
            if (reduction.first() != array || reduction.kind() == Kind.FIRST) {
                return false;
            }
        }
        return !array.shape().has(Trait.FLATTENED);
    }

    /** Notes the loop of each reduction, and returns how many there are. */
    private static int numberLoops(Node[] reductions, int[] loopOf) {
        Map<Object, Integer> byPositions = new HashMap<>();
        for (int i = 0; i < reductions.length; i++) {
            loopOf[i] = byPositions.computeIfAbsent(positionsOf(reductions[i]), _ -> byPositions.size());
        }
        return byPositions.size();
    }

    /** Equal for reductions that are sure to have the same positions. One that stops early needs a loop of its own. */
    private static Object positionsOf(Node reduction) {
        Node array = reduction.first();
        if (reduction.kind() == Kind.FIRST) {
            return new Object();
        }
        if (array.shape().has(Trait.FLATTENED)) {
            return List.of(array, Rowwise.appliesTo(reduction));
        }
        while (array.extent() == Node.UNKNOWN && (array.kind() == Kind.MAP || array.kind() == Kind.FILTER)) {
            array = array.first();
        }
        return array.extent() == Node.UNKNOWN ? array : array.extent();
    }

    /** The nodes that a chain of joins of one kind holds, in order. */
    static List<Node> parts(Node joined, Kind kind) {
        List<Node> parts = new ArrayList<>();
        Node rest = joined;
        for (; rest.kind() == kind; rest = rest.first()) {
            parts.add(rest.second());
        }
        parts.add(rest);
        return parts.reversed();
    }

    /** The totals of a loop that has {@code count} reductions. */
    public static Total[] totalsOf(Total loop, int count) {
        return count == 1 ? new Total[] {loop} : loop.parts();
    }

    public Node root() {
        return root;
    }

    public Total[] evaluate(Evaluation evaluation) {
        if (loops == 1) {
            return totalsOf(evaluation.total(root), counts[0]);
        }
        List<Node> ready = parts(evaluation.stage(root).root(), Kind.APART);
        List<Iterator<Total>> totals = new ArrayList<>();
        for (int loop = 0; loop < loops; loop++) {
            totals.add(List.of(totalsOf(evaluation.total(ready.get(loop)), counts[loop]))
                    .iterator());
        }
        Total[] results = new Total[loopOf.length];
        for (int i = 0; i < results.length; i++) {
            results[i] = totals.get(loopOf[i]).next();
        }
        return results;
    }
}
