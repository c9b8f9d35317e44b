package dev.parray.fusion.exec;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.expr.Wiring;
import dev.parray.fusion.pass.CachedPlan;
import dev.parray.fusion.plan.Barriers;
import dev.parray.fusion.plan.Demand;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rebuilds a tree from its leaves up, with stored arrays in place of the nodes that cannot fuse. */
@SuppressWarnings("ReferenceEquality") // A node that did not change is the same object.
final class TreeRewriter {
    private static final int SMALL_TREE = 64;

    private final Wiring wiring;
    private final Node[] nodes;
    private final @Nullable Node[] built;

    private TreeRewriter(CachedPlan.Bound bound) {
        this.wiring = bound.plan().wiring();
        this.nodes = bound.nodes();
        this.built = nodes.clone();
    }

    /**
     * The tree with stored arrays in place of the lazy ones that are kept whole, if little else is in it. A pipeline in a
     * function runs for every element, and must not plan all that lies behind such an array each time.
     */
    static Node withoutKeptTrees(Node root, Evaluation evaluation) {
        return root.shape().paths() <= SMALL_TREE
                ? root
                : Objects.requireNonNullElse(prune(root, evaluation, new HashMap<>()), root);
    }

    /** Null if the tree is large even so. */
    private static @Nullable Node prune(Node node, Evaluation evaluation, Map<Node, Node> pruned) {
        Node known = pruned.putIfAbsent(node, node);
        if (known != null || pruned.size() > SMALL_TREE) {
            return known;
        }
        KeptArray kept = evaluation.kept(node, false);
        Node result = kept == null ? node : kept.storedOrLazyForm();
        if (result == node && !node.kind().isLeaf()) {
            Node lazySecond = node.input(1);
            Node first = prune(node.first(), evaluation, pruned);
            Node second = lazySecond == null ? null : prune(lazySecond, evaluation, pruned);
            if (first == null || (second == null && lazySecond != null)) {
                return null;
            }
            result = rebuild(node, first, second);
        }
        pruned.put(node, result);
        return result;
    }

    /** Puts what this operation, or one around it, keeps of an array in place of its lazy form. */
    static CachedPlan.Bound substitute(CachedPlan.Bound bound, Evaluation evaluation) {
        Node[] nodes = bound.nodes();
        for (Node node : nodes) {
            if (node.shape().isLazy() && (evaluation.kept(node, false) != null || evaluation.isFromOutside(node))) {
                return new TreeRewriter(bound).substituteKept(bound, evaluation);
            }
        }
        return bound;
    }

    private CachedPlan.Bound substituteKept(CachedPlan.Bound bound, Evaluation evaluation) {
        Demand demand = new Demand(wiring, nodes);
        boolean[] isRead = new boolean[nodes.length];
        // Of a chain of arrays from outside only the last is kept, since the others fuse into it.
        boolean[] isReadFromInside = new boolean[nodes.length];
        isRead[nodes.length - 1] = true;
        for (int slot = nodes.length - 1; slot >= 0; slot--) {
            Node node = nodes[slot];
            boolean isLazy = isRead[slot] && node.shape().isLazy();
            KeptArray kept = isLazy ? evaluation.kept(node, isReadFromInside[slot]) : null;
            built[slot] = kept == null
                    ? node
                    : kept.read(demand.from(slot), demand.to(slot), demand.isUncertain(slot), evaluation);
            for (int side = 0; side < 2 && isRead[slot] && built[slot] == node; side++) {
                Vertex input = wiring.vertex(slot).input(side);
                if (input != null) {
                    isRead[input.slot()] = true;
                    isReadFromInside[input.slot()] |= !isLazy || !evaluation.isFromOutside(node);
                }
            }
        }
        for (int slot = 0; slot < nodes.length; slot++) {
            if (isRead[slot]
                    && built[slot] == nodes[slot]
                    && !nodes[slot].kind().isLeaf()) {
                built[slot] = rebuild(nodes[slot], input(slot, 0), input(slot, 1));
            }
        }
        return root() == bound.root() ? bound : CachedPlan.of(root());
    }

    /** Evaluates the plan's barriers, inputs first, and lets go of each array after its last reader. */
    static CachedPlan.Bound removeBarriers(CachedPlan.Bound bound, Evaluation evaluation) {
        TreeRewriter rewriter = new TreeRewriter(bound);
        int[] readers = rewriter.countReaders();
        @Nullable Node[] renumbered = new Node[readers.length];
        Demand demand = new Demand(rewriter.wiring, rewriter.nodes);
        boolean[] isPickedFrom = rewriter.findFewElements(bound.plan().barriers(), readers);
        for (int slot = 0; slot < readers.length; slot++) {
            Node node = rewriter.nodes[slot];
            if (node.kind().isLeaf()) {
                continue;
            }
            @Nullable Node[] inputs = new Node[2];
            for (int side = 0; side < 2; side++) {
                Vertex input = rewriter.wiring.vertex(slot).input(side);
                if (input == null) {
                    continue;
                }
                int from = input.slot();
                Node array = Objects.requireNonNull(rewriter.built[from]);
                boolean renumbers = Barriers.renumbers(node.kind(), side, array);
                if (renumbers && renumbered[from] == null) {
                    renumbered[from] = renumber(array, readers[from] == 1 ? node : null, evaluation);
                }
                inputs[side] = renumbers ? renumbered[from] : array;
                if (--readers[from] == 0) {
                    rewriter.built[from] = null;
                    renumbered[from] = null;
                }
            }
            Node result = rebuild(node, inputs[0], inputs[1]);
            if (node.kind() == Kind.GATHER
                    && isPickedFrom[rewriter.wiring.vertex(slot).second().slot()]) {
                result = evaluation.gatherFew(result);
            }
            result = node.kind() == Kind.DERIVED ? evaluation.describe(result) : result;
            Barriers.Rule rule = bound.plan().barriers().rule(slot);
            if (rule != null && !result.kind().isLeaf() && !isPickedFrom[slot]) {
                boolean isOptional = bound.plan().barriers().isOptional(slot);
                result = storeNeeded(result, demand.from(slot), demand.to(slot), rule, isOptional, evaluation);
            }
            rewriter.built[slot] = result;
        }
        return CachedPlan.of(rewriter.root());
    }

    /** For each slot, whether its one reader is a gather that picks so few elements that it need not be stored. */
    private boolean[] findFewElements(Barriers barriers, int[] readers) {
        boolean[] found = new boolean[nodes.length];
        for (int slot = 0; slot < nodes.length; slot++) {
            if (nodes[slot].kind() == Kind.GATHER) {
                int source = wiring.vertex(slot).second().slot();
                found[source] = readers[source] == 1
                        && barriers.rule(source) != null
                        && FewElements.suit(nodes[source], nodes[slot].first());
            }
        }
        return found;
    }

    /** Stores the part of an array that is needed, and gives what stands for the whole. */
    private static Node storeNeeded(
            Node array, long from, long to, Barriers.Rule rule, boolean isOptional, Evaluation evaluation) {
        long length = array.length();
        // Leaving out less than half would not be worth the copy that a scan needs for it.
        long start = from > to / 2 && to <= length ? from : 0;
        boolean isWhole = length == Node.UNKNOWN || (start == 0 && to >= length) || to > length;
        Node part = isWhole ? array : Nodes.slice(array, start, to);
        Node stored =
                isOptional ? evaluation.intermediateOrLazy(array, part, rule) : evaluation.intermediate(part, rule);
        return isWhole ? stored : stored.isStored() ? Nodes.window(stored, start, length) : array;
    }

    /** {@code lastReader} is given if no other node will need the result. */
    private static Node renumber(Node array, @Nullable Node lastReader, Evaluation evaluation) {
        KeptArray entry = evaluation.kept(array, false);
        if (entry == null || !entry.isWhole()) {
            return lastReader != null && lastReader.kind() == Kind.SLICE
                    ? evaluation.head(array, lastReader.step())
                    : evaluation.intermediate(array, Barriers.Rule.RENUMBERED);
        }
        Node dense = entry.renumbered;
        if (dense == null) {
            dense = evaluation.intermediate(array, Barriers.Rule.RENUMBERED);
            entry.renumbered = dense;
        }
        return dense;
    }

    private static Node rebuild(Node node, @Nullable Node first, @Nullable Node second) {
        return first == node.input(0) && second == node.input(1)
                ? node
                : node.withInputs(Objects.requireNonNull(first), second);
    }

    private int[] countReaders() {
        int[] readers = new int[nodes.length];
        for (int i = 0; i < 2 * nodes.length; i++) {
            Vertex input = wiring.vertex(i / 2).input(i % 2);
            if (input != null) {
                readers[input.slot()]++;
            }
        }
        return readers;
    }

    private @Nullable Node input(int slot, int side) {
        Vertex input = wiring.vertex(slot).input(side);
        return input == null ? null : built[input.slot()];
    }

    private Node root() {
        return Objects.requireNonNull(built[built.length - 1]);
    }
}
