package dev.parray.fusion.exec;

import dev.parray.fusion.expr.Functions;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Trait;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.pass.Purity;
import dev.parray.fusion.plan.Barriers;
import dev.parray.gang.work.Failures;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * The lazy arrays that one terminal operation's functions capture, stored once so that the pipelines inside those
 * functions do not compute them for every element. Only the operation's own thread adds to it, between passes.
 */
public final class Captured {
    private final @Nullable Captured enclosing;
    private final Map<Node, Entry> entries = new HashMap<>(2);

    /** A stored array, or the failure of storing it, which is thrown only where the array is used. */
    static final class Entry {
        private final Node stored;
        private final @Nullable RuntimeException failure;

        /** The elements of a filtered array side by side. Threads that race to make this call no function. */
        @Nullable
        volatile Node renumbered;

        private Entry(Node stored, @Nullable RuntimeException failure) {
            this.stored = stored;
            this.failure = failure;
        }
    }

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

    public Captured(@Nullable Captured enclosing) {
        this.enclosing = enclosing == null || enclosing.isEmpty() ? null : enclosing;
    }

    static @Nullable Captured of(Settings settings) {
        return settings.captured();
    }

    boolean isEmpty() {
        return enclosing == null && entries.isEmpty();
    }

    @Nullable
    Entry entry(Node node) {
        for (Captured level = this; level != null; level = level.enclosing) {
            Entry entry = level.entries.get(node);
            if (entry != null) {
                return entry;
            }
        }
        return null;
    }

    /** The stored form of a node, or else the node. */
    Node storedForm(Node node) {
        Entry entry = entry(node);
        if (entry != null && entry.failure != null) {
            throw Failures.rethrow(entry.failure);
        }
        return entry == null ? node : entry.stored;
    }

    /** As {@link #storedForm}, but a node that failed stays as it is. */
    Node storedOrLazyForm(Node node) {
        Entry entry = entry(node);
        return entry == null ? node : entry.stored;
    }

    /** Stores the arrays that the functions under {@code root} capture, and those that they share with anything else. */
    void storeCapturesOf(Node root, Evaluation evaluation) {
        Map<Node, Visit> visits = new HashMap<>();
        List<Visit> inputsFirst = walk(root, visits);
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
        for (Visit visit : inputsFirst) {
            if ((visit.isCaptured || (visit.isUnderCaptured && visit.readers > 1)) && entry(visit.node) == null) {
                store(visit.node, evaluation);
            }
        }
    }

    private List<Visit> walk(Node root, Map<Node, Visit> visits) {
        List<Visit> finished = new ArrayList<>();
        ArrayDeque<Visit> path = new ArrayDeque<>(List.of(new Visit(root)));
        while (!path.isEmpty()) {
            Iterator<Node> pending = path.element().pending;
            if (!pending.hasNext()) {
                finished.add(path.pop());
                continue;
            }
            Node node = pending.next();
            if (node.shape().has(Trait.WORKS | Trait.STREAMS) && !visits.containsKey(node) && entry(node) == null) {
                Visit visit = new Visit(node);
                visits.put(node, visit);
                path.push(visit);
            }
        }
        return finished;
    }

    private void store(Node node, Evaluation evaluation) {
        if (node.extent() > Storage.MAX_ARRAY_LENGTH) {
            return;
        }
        if (Purity.holds(node)) {
            if (node.shape().has(Trait.SPARSE)) {
                entries.put(node, new Entry(node, null));
            }
            return;
        }
        try {
            Entry entry = new Entry(evaluation.intermediateOrLazy(node, Barriers.Rule.CAPTURED), null);
            entries.put(node, entry);
            entries.put(entry.stored, entry);
        } catch (CancellationException cancelled) {
            throw cancelled;
        } catch (RuntimeException failure) {
            entries.put(node, new Entry(node, failure));
        }
    }
}
