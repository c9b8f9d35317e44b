package dev.parray.fusion.explain;

import dev.parray.fusion.exec.BlockAction;
import dev.parray.fusion.exec.Evaluation;
import dev.parray.fusion.exec.Settings;
import dev.parray.fusion.exec.SimdMode;
import dev.parray.fusion.expr.Copying;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.pass.CachedPlan;
import dev.parray.fusion.pass.Frame;
import dev.parray.fusion.plan.Barriers;
import dev.parray.fusion.reduce.Pieces;
import dev.parray.gang.work.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** An evaluation that notes its passes and its temporary arrays in a journal. */
class NotedRun extends Evaluation {
    private final Journal journal;

    /** For each intermediate array that is still in use, the section that filled it. */
    private final Map<Object, Integer> producers = new WeakHashMap<>();

    /** The temporary arrays that were made for the next pass. */
    private final List<String> copies = new ArrayList<>();

    /** Whether some array only stands in for one that has not been computed. */
    boolean standsIn;

    /** The section of the last pass, until its result has been accounted for. */
    private @Nullable Integer unclaimed;

    private CachedPlan.@Nullable Bound handedOver;

    /** Whether the next pass reads a captured array that is not stored before it. */
    private boolean readsPages;

    NotedRun(Scope scope, Settings settings, Journal journal) {
        super(scope, settings, true);
        this.journal = journal;
    }

    final void notePass(CachedPlan.Bound bound) {
        List<Integer> inputs = new ArrayList<>();
        for (Node node : bound.nodes()) {
            Integer producer = node.kind() == Kind.STORED ? producers.get(node.payload()) : null;
            if (producer != null && !inputs.contains(producer)) {
                inputs.add(producer);
            }
        }
        unclaimed = journal.pass(bound.pass().stages(), bound.root().extent(), () -> howItRuns(bound), inputs);
        if (readsPages) {
            journal.temporary("those elements of a captured lazy array that are read, so that each is computed once");
            readsPages = false;
        }
        copies.forEach(journal::temporary);
        copies.clear();
    }

    final void noteCopy(Node derived) {
        String contents = derived.payload() instanceof Copying copying ? copying.temporary() : null;
        if (contents != null) {
            copies.add(contents);
        }
    }

    /** Up to a block of elements is a buffer like any other, and is not counted. */
    final void notePieces(long length) {
        if (length == Node.UNKNOWN || length > Reductions.BLOCK) {
            journal.temporary("the elements in pieces, which are joined once their number is known");
        }
    }

    final void noteSecondRun() {
        journal.note("runs twice, first to count, and so needs no pieces");
    }

    private void notePieces(Pieces pieces) {
        notePieces(pieces.array() == null ? pieces.length() : 0);
    }

    private List<String> howItRuns(CachedPlan.Bound bound) {
        if (settings.simd() == SimdMode.OFF) {
            return List.of("scalar: the context has Simd.OFF");
        }
        Frame frame = bound.pass().newFrame(bound.nodes());
        return Report.lines(frame, settings.fastMath(), settings.simd() == SimdMode.EAGER, standsIn);
    }

    @Override
    protected Total run(CachedPlan.Bound bound) {
        notePass(bound);
        Total total = super.run(bound);
        if (total.reference() instanceof Pieces pieces) {
            notePieces(pieces);
        }
        return total;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // The very same pass, over the same arrays.
    protected Total handOver(CachedPlan.Bound bound, BlockAction action, long span) {
        if (bound == handedOver) {
            noteSecondRun();
        } else {
            notePass(bound);
        }
        handedOver = bound;
        return super.handOver(bound, action, span);
    }

    @Override
    protected Pieces packFirst(CachedPlan.Bound packing, long count) {
        notePass(packing);
        Pieces pieces = super.packFirst(packing, count);
        notePieces(pieces);
        return pieces;
    }

    @Override
    protected Total runPart(CachedPlan.Bound bound, long from, long to) {
        notePass(bound);
        return super.runPart(bound, from, to);
    }

    @Override
    protected void notePaged() {
        readsPages = true;
    }

    @Override
    protected Node packBatch(CachedPlan.Bound packing, long from, long to) {
        return claimBatch(super.packBatch(packing, from, to));
    }

    final Node claimBatch(Node batch) {
        notePieces(batch.length());
        return claim(batch, "temporary: one batch of rows at a time, which the next pass reduces");
    }

    @Override
    public Node intermediate(Node array, Barriers.Rule rule) {
        unclaimed = null;
        return claim(super.intermediate(array, rule), "stored, because it " + rule.reason());
    }

    @Override
    protected Node head(Node array, long count) {
        return claim(
                super.head(array, count),
                "stops early, once it has stored the first " + count + (count == 1 ? " element" : " elements"));
    }

    @Override
    protected Node temporary(Node array, String purpose) {
        return claim(super.temporary(array, purpose), "temporary: the result, " + purpose);
    }

    @Override
    protected Node describe(Node derived) {
        noteCopy(derived);
        return super.describe(derived);
    }

    private Node claim(Node stored, String line) {
        if (unclaimed != null) {
            journal.intermediate(line);
            if (stored.input(1) != null) {
                journal.temporary("a flag for each position, which says whether the filter keeps it");
            }
            producers.put((stored.kind().isLeaf() ? stored : stored.first()).payload(), unclaimed);
            unclaimed = null;
        }
        return stored;
    }
}
