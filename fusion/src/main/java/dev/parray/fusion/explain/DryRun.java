package dev.parray.fusion.explain;

import dev.parray.fusion.exec.Captured;
import dev.parray.fusion.exec.Evaluation;
import dev.parray.fusion.exec.Grouping;
import dev.parray.fusion.exec.Settings;
import dev.parray.fusion.exec.SimdMode;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.expr.Outlined;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.pass.CachedPlan;
import dev.parray.fusion.pass.Frame;
import dev.parray.fusion.pass.Pass;
import dev.parray.fusion.plan.Barriers;
import dev.parray.fusion.reduce.Pieces;
import dev.parray.gang.work.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Goes through an evaluation without running it, to explain it. Empty arrays stand in for those it would store. */
public final class DryRun extends Evaluation {
    private final List<Explanation.Loop> loops = new ArrayList<>();
    /** For each array that stands in for an intermediate, the loop that fills it. */
    private final Map<Object, Integer> producers = new HashMap<>();

    private int intermediates;
    private boolean standsIn;

    private DryRun(Scope scope, Settings settings) {
        super(scope, settings, true);
    }

    /** The plan of evaluating reductions together, or of storing one array. It calls no function. */
    public static Explanation explain(Node[] nodes) {
        Scope outer = Scope.current();
        Settings settings = Settings.of(outer).withCaptured(new Captured(null));
        return Scope.call(outer.crew(), settings, () -> {
            DryRun rehearsal = new DryRun(Scope.current(), settings);
            if (nodes[0].kind().isTerminal()) {
                new Grouping(nodes).evaluate(rehearsal);
            } else {
                rehearsal.store(nodes[0]);
            }
            return new Explanation(rehearsal.loops, rehearsal.intermediates);
        });
    }

    @Override
    protected Total run(CachedPlan.Bound bound) {
        Pass pass = bound.pass();
        List<Integer> inputs = new ArrayList<>();
        for (Node node : bound.nodes()) {
            Integer producer = node.kind() == Kind.STORED ? producers.get(node.payload()) : null;
            if (producer != null && !inputs.contains(producer)) {
                inputs.add(producer);
            }
        }
        loops.add(new Explanation.Loop(pass.stages(), bound.root().extent(), howItRuns(bound), inputs, ""));
        Total[] totals = new Total[pass.sinkCount()];
        Arrays.fill(totals, Total.NOTHING);
        return Total.of(totals);
    }

    private List<String> howItRuns(CachedPlan.Bound bound) {
        if (settings.simd() == SimdMode.OFF) {
            return List.of("scalar: the context has Simd.OFF");
        }
        Frame frame = bound.pass().newFrame(bound.nodes());
        return Report.lines(frame, settings.fastMath(), settings.simd() == SimdMode.EAGER, standsIn);
    }

    @Override
    public Node intermediate(Node array, Barriers.Rule rule) {
        int before = loops.size();
        Node stored = super.intermediate(array, rule);
        if (loops.size() > before) {
            intermediates++;
            loops.add(loops.removeLast().storing("stored, because it " + rule.reason()));
            Node values = stored.kind().isLeaf() ? stored : stored.first();
            producers.put(values.payload(), loops.size() - 1);
        }
        return stored;
    }

    @Override
    protected Node head(Node array, long count) {
        return intermediate(array, Barriers.Rule.RENUMBERED);
    }

    @Override
    protected Node allocate(Type type, long length) {
        standsIn = true;
        Storage storage = Storage.arrayOf(type);
        return Nodes.stored(storage, storage.newArray(0), 0, length);
    }

    @Override
    protected Node pack(CachedPlan.Bound packing) {
        return packPieces(packing);
    }

    @Override
    protected Node join(Pieces pieces, Type type) {
        return allocate(type, Node.UNKNOWN);
    }

    @Override
    protected Node describe(Node derived) {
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
}
