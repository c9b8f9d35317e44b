package dev.parray.fusion.exec;

import dev.parray.fusion.expr.Functions;
import dev.parray.fusion.expr.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Finds the lazy arrays that the functions in a tree capture, and those that these share with anything else. */
final class CaptureSearch {
    /** A node in the walk, and its edges that are still to follow. */
    private static final class Visit {
        final Node node;
        final List<Node> next = new ArrayList<>();
        final int inputs;
        final Iterator<Node> pending;
        int readers;
        boolean isCaptured;
        boolean isUnderCaptured;

        Visit(Node node) {
            this.node = node;
            for (int side = 0; side < 2; side++) {
                Node input = node.input(side);
                if (input != null) {
                    next.add(input);
                }
            }
            this.inputs = next.size();
            if (node.hasFunction()) {
                Functions.addCapturedArrays(node.payload(), next);
            }
            this.pending = next.iterator();
        }
    }

    private CaptureSearch() {}

    /** Those that are not stored yet, each after the ones that it reads. */
    static List<Node> find(Node root, Captured captured) {
        Map<Node, Visit> visits = new HashMap<>();
        List<Visit> inputsFirst = walk(root, visits, captured);
        for (Visit visit : inputsFirst.reversed()) {
            for (int i = 0; i < visit.next.size(); i++) {
                Visit read = visits.get(visit.next.get(i));
                if (read != null) {
                    read.readers++;
                    read.isCaptured |= i >= visit.inputs;
                    read.isUnderCaptured |= visit.isCaptured || visit.isUnderCaptured;
                }
            }
        }
        List<Node> found = new ArrayList<>();
        for (Visit visit : inputsFirst) {
            if (visit.isCaptured || (visit.isUnderCaptured && visit.readers > 1)) {
                found.add(visit.node);
            }
        }
        return found;
    }

    private static List<Visit> walk(Node root, Map<Node, Visit> visits, Captured captured) {
        List<Visit> finished = new ArrayList<>();
        ArrayDeque<Visit> path = new ArrayDeque<>(List.of(new Visit(root)));
        while (!path.isEmpty()) {
            Iterator<Node> pending = path.element().pending;
            if (!pending.hasNext()) {
                finished.add(path.pop());
                continue;
            }
            Node node = pending.next();
            if (!visits.containsKey(node)
                    && (node.shape().isLazy() || node.kind().isTerminal())) {
                KeptArray kept = captured.find(node);
                if (kept == null || !kept.isWhole()) {
                    Visit visit = new Visit(node);
                    visits.put(node, visit);
                    path.push(visit);
                }
            }
        }
        return finished;
    }
}
