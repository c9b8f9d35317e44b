package dev.parray.fusion.expr;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the nodes of a DAG, inputs first. A shape does not say which nodes are shared, as in {@code a.zipWith(a)}
 * against {@code a.zipWith(b)}, so binding checks that. Each use of a leaf has its own slot: reading one twice is free.
 */
@SuppressWarnings("ReferenceEquality") // Sharing is a matter of identity.
public final class Wiring {
    private static final int NONE = -1;
    private static final int MOST_TWINS_TO_PAIR = 12;

    private final Vertex[] vertices;
    /** For each slot, the slots of its two inputs. */
    private final int[] inputs;
    /** The slots that have the shape of another slot, and must hold different nodes. */
    private final int[] twins;

    private Wiring(Vertex[] vertices, int[] twins) {
        this.vertices = vertices;
        this.twins = twins;
        this.inputs = new int[2 * vertices.length];
        for (int i = 0; i < inputs.length; i++) {
            Vertex input = vertices[i / 2].input(i % 2);
            inputs[i] = input == null ? NONE : input.slot();
        }
    }

    public static Wiring of(Node root) {
        List<Vertex> vertices = new ArrayList<>();
        Map<Node, Vertex> seen = new HashMap<>();
        ArrayDeque<Node> path = new ArrayDeque<>();
        path.push(root);
        while (!path.isEmpty()) {
            Node node = path.element();
            Node pending = isPending(node.input(0), seen) ? node.input(0) : node.input(1);
            if (pending != null && isPending(pending, seen)) {
                path.push(pending);
            } else {
                Vertex first = vertexOf(node.input(0), seen, vertices);
                Vertex second = vertexOf(node.input(1), seen, vertices);
                seen.put(path.pop(), add(node, first, second, vertices));
            }
        }
        return new Wiring(vertices.toArray(new Vertex[0]), twinsAmong(seen));
    }

    private static boolean isPending(@Nullable Node node, Map<Node, Vertex> seen) {
        return node != null && !node.kind().isLeaf() && !seen.containsKey(node);
    }

    private static @Nullable Vertex vertexOf(@Nullable Node node, Map<Node, Vertex> seen, List<Vertex> vertices) {
        return node == null ? null : node.kind().isLeaf() ? add(node, null, null, vertices) : seen.get(node);
    }

    private static Vertex add(Node node, @Nullable Vertex first, @Nullable Vertex second, List<Vertex> vertices) {
        Vertex vertex = new Vertex(
                vertices.size(), node.kind(), node.type(), node.shape().variant(), first, second);
        vertices.add(vertex);
        return vertex;
    }

    private static int[] twinsAmong(Map<Node, Vertex> seen) {
        Map<Shape, Integer> counts = new HashMap<>();
        for (Node node : seen.keySet()) {
            counts.put(node.shape(), counts.getOrDefault(node.shape(), 0) + 1);
        }
        int[] twins = new int[seen.size()];
        int found = 0;
        for (Map.Entry<Node, Vertex> entry : seen.entrySet()) {
            if (counts.getOrDefault(entry.getKey().shape(), 0) > 1) {
                twins[found++] = entry.getValue().slot();
            }
        }
        return Arrays.copyOf(twins, found);
    }

    public int size() {
        return vertices.length;
    }

    public Vertex vertex(int slot) {
        return vertices[slot];
    }

    public Vertex root() {
        return vertices[vertices.length - 1];
    }

    /** The node in each slot, for a root of this wiring's shape; null if it shares its nodes in another way. */
    public Node @Nullable [] bind(Node root) {
        int[] slots = inputs;
        Node[] nodes = new Node[vertices.length];
        nodes[nodes.length - 1] = root;
        for (int slot = nodes.length - 1; slot > 0; slot--) {
            int first = slots[2 * slot];
            int second = slots[2 * slot + 1];
            if ((first != NONE && !put(nodes, first, nodes[slot].first()))
                    || (second != NONE && !put(nodes, second, nodes[slot].second()))) {
                return null;
            }
        }
        return twins.length == 0 || areDistinct(nodes) ? nodes : null;
    }

    private static boolean put(Node[] nodes, int slot, Node node) {
        Node before = nodes[slot];
        nodes[slot] = node;
        return before == null || before == node;
    }

    private boolean areDistinct(Node[] nodes) {
        if (twins.length > MOST_TWINS_TO_PAIR) {
            Set<Node> distinct = HashSet.newHashSet(twins.length);
            for (int slot : twins) {
                distinct.add(nodes[slot]);
            }
            return distinct.size() == twins.length;
        }
        for (int i = 1; i < twins.length; i++) {
            for (int j = 0; j < i; j++) {
                if (nodes[twins[i]] == nodes[twins[j]]) {
                    return false;
                }
            }
        }
        return true;
    }
}
