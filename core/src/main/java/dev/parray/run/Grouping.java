package dev.parray.run;

import dev.parray.fusion.tree.Kind;
import dev.parray.fusion.tree.Node;
import dev.parray.fusion.tree.Reductions;
import dev.parray.fusion.tree.Total;
import dev.parray.fusion.tree.Trait;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Sorts reductions into loops: those over the same positions share one. */
final class Grouping {
    private final int size;
    /** For each loop, the indices of its reductions. */
    private final List<List<Integer>> loops;

    private final Node root;

    Grouping(Node[] reductions) {
        Map<Object, List<Integer>> byPositions = new LinkedHashMap<>();
        for (int i = 0; i < reductions.length; i++) {
            byPositions
                    .computeIfAbsent(positionsOf(reductions[i]), _ -> new ArrayList<>())
                    .add(i);
        }
        this.size = reductions.length;
        this.loops = new ArrayList<>(byPositions.values());
        Node all = null;
        for (List<Integer> loop : loops) {
            Node together = reductions[loop.getFirst()];
            for (int index : loop.subList(1, loop.size())) {
                together = Reductions.join(Kind.TOGETHER, together, reductions[index]);
            }
            all = all == null ? together : Reductions.join(Kind.APART, all, together);
        }
        this.root = Objects.requireNonNull(all);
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
    static Total[] totalsOf(Total loop, int count) {
        return count == 1 ? new Total[] {loop} : (Total[]) Objects.requireNonNull(loop.reference());
    }

    Node root() {
        return root;
    }

    Total[] evaluate(Evaluation evaluation) {
        List<Node> ready =
                loops.size() == 1 ? List.of(root) : parts(evaluation.stage(root).root(), Kind.APART);
        Total[] results = new Total[size];
        for (int i = 0; i < loops.size(); i++) {
            List<Integer> loop = loops.get(i);
            Total[] totals = totalsOf(evaluation.total(ready.get(i)), loop.size());
            for (int j = 0; j < totals.length; j++) {
                results[loop.get(j)] = totals[j];
            }
        }
        return results;
    }
}
