package dev.parray.fusion.exec;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.expr.Wiring;
import dev.parray.fusion.pass.CachedPlan;
import dev.parray.fusion.plan.Barriers;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rebuilds a tree from its leaves up, with stored arrays in place of the nodes that cannot fuse. */
@SuppressWarnings("ReferenceEquality") // A node that did not change is the same object.
final class TreeRewriter {
    private final Wiring wiring;
    private final Node[] nodes;
    private final @Nullable Node[] built;

    private TreeRewriter(CachedPlan.Bound bound) {
        this.wiring = bound.plan().wiring();
        this.nodes = bound.nodes();
        this.built = nodes.clone();
    }

    /** Puts the arrays that the enclosing operations have stored in place of their lazy forms. */
    static CachedPlan.Bound substitute(CachedPlan.Bound bound, Captured captured) {
        if (captured.isEmpty()) {
            return bound;
        }
        TreeRewriter stager = new TreeRewriter(bound);
        for (int slot = 0; slot < stager.nodes.length; slot++) {
            Node node = stager.nodes[slot];
            if (!node.kind().isLeaf()) {
                Node stored = captured.storedForm(node);
                stager.built[slot] =
                        stored != node ? stored : rebuild(node, stager.input(slot, 0), stager.input(slot, 1));
            }
        }
        return stager.root() == bound.root() ? bound : CachedPlan.of(stager.root());
    }

    /** Evaluates the plan's barriers, inputs first, and lets go of each array after its last reader. */
    static CachedPlan.Bound removeBarriers(CachedPlan.Bound bound, Evaluation evaluation) {
        TreeRewriter stager = new TreeRewriter(bound);
        int[] readers = stager.countReaders();
        @Nullable Node[] renumbered = new Node[readers.length];
        for (int slot = 0; slot < readers.length; slot++) {
            Node node = stager.nodes[slot];
            if (node.kind().isLeaf()) {
                continue;
            }
            @Nullable Node[] inputs = new Node[2];
            for (int side = 0; side < 2; side++) {
                Vertex input = stager.wiring.vertex(slot).input(side);
                if (input == null) {
                    continue;
                }
                int from = input.slot();
                Node array = Objects.requireNonNull(stager.built[from]);
                boolean renumbers = Barriers.renumbers(node.kind(), side, array);
                if (renumbers && renumbered[from] == null) {
                    renumbered[from] = renumber(array, readers[from] == 1 ? node : null, evaluation);
                }
                inputs[side] = renumbers ? renumbered[from] : array;
                if (--readers[from] == 0) {
                    stager.built[from] = null;
                    renumbered[from] = null;
                }
            }
            Node result = rebuild(node, inputs[0], inputs[1]);
            result = node.kind() == Kind.DERIVED ? evaluation.describe(result) : result;
            Barriers.Rule rule = bound.plan().barriers().rule(slot);
            if (rule != null && !result.kind().isLeaf()) {
                result = bound.plan().barriers().isOptional(slot)
                        ? evaluation.intermediateOrLazy(result, rule)
                        : evaluation.intermediate(result, rule);
            }
            stager.built[slot] = result;
        }
        return CachedPlan.of(stager.root());
    }

    /** {@code lastReader} is given if no other node will need the result. */
    private static Node renumber(Node array, @Nullable Node lastReader, Evaluation evaluation) {
        Captured captured = evaluation.captured();
        Captured.Entry entry = captured == null ? null : captured.entry(array);
        if (entry == null) {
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
