package dev.parray.fusion.explain;

import dev.parray.fusion.exec.Captured;
import dev.parray.fusion.exec.CountedPacking;
import dev.parray.fusion.exec.Grouping;
import dev.parray.fusion.exec.Observer;
import dev.parray.fusion.exec.Settings;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.expr.Outlined;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.pass.CachedPlan;
import dev.parray.fusion.reduce.Pieces;
import dev.parray.gang.work.Scope;
import java.util.Arrays;

/** Goes through an evaluation without running it, to explain it. Empty arrays stand in for those it would store. */
public final class DryRun extends NotedRun {
    /** The most elements that the pass just noted can pack, where there is a limit. */
    private long mostPacked = Node.UNKNOWN;

    private DryRun(Scope scope, Settings settings, Journal journal) {
        super(scope, settings, journal);
    }

    /** The plan of evaluating reductions together, or of storing one array. It calls no function. */
    public static Explanation explain(Node[] nodes) {
        Scope outer = Scope.current();
        Settings settings =
                Settings.of(outer).withCaptured(new Captured(null, null)).withObserver(Observer.NONE);
        return Scope.call(outer.crew(), settings, () -> {
            Journal journal = new Journal(false);
            DryRun run = new DryRun(Scope.current(), settings, journal);
            if (nodes[0].kind().isTerminal()) {
                new Grouping(nodes).evaluate(run);
            } else {
                run.store(nodes[0]);
            }
            return journal.explanation();
        });
    }

    @Override
    protected Total run(CachedPlan.Bound bound) {
        notePass(bound);
        mostPacked = Node.UNKNOWN;
        Total[] totals = new Total[bound.pass().sinkCount()];
        Arrays.fill(totals, Total.NOTHING);
        return Total.of(totals);
    }

    @Override
    protected Pieces packFirst(CachedPlan.Bound packing, long count) {
        notePass(packing);
        mostPacked = count;
        return Pieces.NONE;
    }

    @Override
    protected Node pack(CachedPlan.Bound packing) {
        notePass(packing);
        if (CountedPacking.suits(packing, settings)) {
            noteSecondRun();
        } else {
            notePieces(packing.root().extent());
        }
        return allocate(packing.root().type(), Node.UNKNOWN);
    }

    @Override
    protected Node join(Pieces pieces, Type type) {
        notePieces(mostPacked);
        return allocate(type, Node.UNKNOWN);
    }

    @Override
    protected Node allocate(Type type, long length) {
        standsIn = true;
        Storage storage = Storage.arrayOf(type);
        return Nodes.stored(storage, storage.newArray(0), 0, length);
    }

    @Override
    protected Node describe(Node derived) {
        noteCopy(derived);
        if (derived.payload() instanceof Outlined outlined) {
            standsIn = true;
            return outlined.outline().apply(derived.first());
        }
        return allocate(derived.type(), Node.UNKNOWN);
    }

    @Override
    protected Total runPart(CachedPlan.Bound bound, long from, long to) {
        return run(bound);
    }

    @Override
    protected Node packBatch(CachedPlan.Bound packing, long from, long to) {
        notePass(packing);
        return claimBatch(allocate(packing.root().type(), Node.UNKNOWN));
    }
}
