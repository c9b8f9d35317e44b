package dev.parray.task;

import dev.parray.gang.work.Scope;
import dev.parray.gang.work.Tasks;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * One run of consecutive statements of a flow; all before them have finished. Each statement counts its unfinished
 * parents, and the thread that takes the count to zero carries on with it. Several statements that become ready
 * together are a batch of tasks, nested in the batch that released them.
 */
final class Schedule {
    /** Bounds the stack. From this depth on, a batch ends before those that it released begin. */
    private static final int DEEPEST_BATCH = 32;

    /** A read that no edge announced recurses through the claimed statements before it, so those must be few. */
    private static final int MOST_CLAIMED = 128;

    private static final int CLAIMS_PER_THREAD = 64;
    private static final int[] NONE = {};

    private final Value<?>[] statements;

    /** The children of statement {@code s} lie from {@code childrenStart[s]} up to {@code childrenStart[s + 1]}. */
    private final int[] childrenStart;

    private final int[] children;
    private final AtomicIntegerArray unfinishedParents;
    private final int[] roots;

    Schedule(Value<?>[] statements) {
        this.statements = statements;
        int count = statements.length;
        int first = statements[0].position;
        childrenStart = new int[count + 1];
        unfinishedParents = new AtomicIntegerArray(count);
        int rootCount = 0;
        for (int statement = 0; statement < count; statement++) {
            int parents = 0;
            for (Value<?> parent : statements[statement].parents) {
                if (parent.position >= first) {
                    childrenStart[parent.position - first]++;
                    parents++;
                }
            }
            unfinishedParents.setPlain(statement, parents);
            rootCount += parents == 0 ? 1 : 0;
        }
        for (int statement = 0; statement < count; statement++) {
            childrenStart[statement + 1] = Math.addExact(childrenStart[statement + 1], childrenStart[statement]);
        }
        // Each entry is now the end of its list. Filling backwards turns it into the start, and keeps lists in order.
        children = new int[childrenStart[count]];
        roots = new int[rootCount];
        for (int statement = count - 1; statement >= 0; statement--) {
            for (Value<?> parent : statements[statement].parents) {
                if (parent.position >= first) {
                    children[--childrenStart[parent.position - first]] = statement;
                }
            }
            if (unfinishedParents.getPlain(statement) == 0) {
                roots[--rootCount] = statement;
            }
        }
    }

    void run() {
        runBatches(roots, 0);
    }

    private void runBatches(int[] first, int depth) {
        Scope scope = Scope.current();
        for (int[] ready = first; ready.length > 0; ) {
            Batch batch = new Batch(scope, ready, depth);
            batch.shareIfWanted();
            ready = batch.takeHandedBack();
        }
    }

    /** Runs a statement and, while it releases just one, its successors. Returns those that the last one released. */
    private int[] followChain(int start) {
        Scope scope = Scope.current();
        int statement = start;
        while (true) {
            statements[statement].finish(scope);
            // Only this thread reads the statement's list, so the released children are gathered at its front.
            int from = childrenStart[statement];
            int to = from;
            for (int edge = from; edge < childrenStart[statement + 1]; edge++) {
                int child = children[edge];
                if (unfinishedParents.get(child) == 1 || unfinishedParents.decrementAndGet(child) == 0) {
                    children[to++] = child;
                }
            }
            if (to - from != 1) {
                return to == from ? NONE : Arrays.copyOfRange(children, from, to);
            }
            statement = children[from];
        }
    }

    private static int grain(int count, int threads) {
        return Math.max(1, Math.min(count / CLAIMS_PER_THREAD, MOST_CLAIMED) / threads);
    }

    private final class Batch extends Tasks {
        private final int[] ready;
        private final int depth;

        /** Counted only in a small batch: in a large one it would be a hot counter. */
        private final AtomicInteger finished = new AtomicInteger();

        private int[] handedBack = NONE;
        private int handedBackCount;

        Batch(Scope scope, int[] ready, int depth) {
            super(scope, ready.length, grain(ready.length, scope.threads()));
            this.ready = ready;
            this.depth = depth;
        }

        @Override
        protected boolean inOrder() {
            return true;
        }

        @Override
        protected void run(int task) {
            int[] released = followChain(ready[task]);
            boolean last = finished.get() == ready.length - 1;
            if (released.length > 0) {
                // The last task of a batch holds nothing up by waiting for its end, and so keeps the stack flat.
                // The outermost batch stays open, since each new outermost job would walk the caller's stack.
                if (depth >= DEEPEST_BATCH || (depth > 0 && last)) {
                    handBack(released);
                } else {
                    runBatches(released, depth + 1);
                }
            }
            if (!last && ready.length <= MOST_CLAIMED) {
                finished.incrementAndGet();
            }
        }

        private synchronized void handBack(int[] released) {
            if (handedBackCount == 0) {
                handedBack = released;
            } else {
                if (handedBackCount + released.length > handedBack.length) {
                    handedBack = Arrays.copyOf(handedBack, 2 * handedBackCount + released.length);
                }
                System.arraycopy(released, 0, handedBack, handedBackCount, released.length);
            }
            handedBackCount += released.length;
        }

        int[] takeHandedBack() {
            return handedBackCount == handedBack.length ? handedBack : Arrays.copyOf(handedBack, handedBackCount);
        }
    }
}
