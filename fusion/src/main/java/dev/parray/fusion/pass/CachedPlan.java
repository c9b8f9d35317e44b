package dev.parray.fusion.pass;

import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Trait;
import dev.parray.fusion.expr.Wiring;
import dev.parray.fusion.plan.Barriers;
import dev.parray.fusion.plan.Fuser;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What to do with the terminal nodes of one shape and one pattern of sharing. It is kept on the shape. */
public final class CachedPlan {
    /** More patterns of sharing than this in one shape are planned again as they come. */
    private static final int MAX_PATTERNS = 8;

    private final Wiring wiring;
    private final Barriers barriers;
    private final @Nullable CachedPlan older;
    private final int patterns;
    private @Nullable Pass pass;

    /** A plan, and the node in each of its slots. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared, and a copy would cost every call.
    public record Bound(CachedPlan plan, Node[] nodes) {
        public Node root() {
            return nodes[nodes.length - 1];
        }

        /** The loop, for a plan that has no barriers. */
        public Pass pass() {
            Pass known = plan.pass;
            if (known == null) {
                known = new Pass(Fuser.fuse(plan.wiring.root()), root().shape().has(Trait.WORKS));
                plan.pass = known;
            }
            return known;
        }
    }

    private static final class AlwaysReplayable implements Predicate<Node> {
        @Override
        public boolean test(Node node) {
            return Purity.holdsForShape(node);
        }
    }

    private CachedPlan(Wiring wiring, Barriers barriers, @Nullable CachedPlan older) {
        this.wiring = wiring;
        this.barriers = barriers;
        this.older = older == null || older.patterns == MAX_PATTERNS ? null : older;
        this.patterns = this.older == null ? 1 : this.older.patterns + 1;
    }

    /** Finds or makes the plan of a terminal node. A repeated call allocates one array, and hashes nothing. */
    public static Bound of(Node terminal) {
        for (CachedPlan plan = (CachedPlan) terminal.shape().plans(); plan != null; plan = plan.older) {
            Node[] nodes = plan.wiring.bind(terminal);
            if (nodes != null) {
                return new Bound(plan, nodes);
            }
        }
        return make(terminal);
    }

    private static Bound make(Node terminal) {
        Wiring wiring = Wiring.of(terminal);
        Node[] nodes = Objects.requireNonNull(wiring.bind(terminal));
        CachedPlan plan = new CachedPlan(wiring, new Barriers(wiring, nodes, new AlwaysReplayable()), (CachedPlan)
                terminal.shape().plans());
        terminal.shape().keepPlans(plan);
        PlanBudget.admit(terminal.shape(), wiring.size());
        return new Bound(plan, nodes);
    }

    public Wiring wiring() {
        return wiring;
    }

    public Barriers barriers() {
        return barriers;
    }
}
