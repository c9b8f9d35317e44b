package dev.parray.fusion.exec;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.expr.Trait;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.pass.CachedPlan;
import dev.parray.fusion.pass.Purity;
import dev.parray.fusion.plan.Barriers;
import dev.parray.fusion.reduce.Pieces;
import dev.parray.gang.work.Scope;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One terminal operation: turns a tree into the passes that it needs, and has them run. */
public class Evaluation {
    public final Scope scope;
    public final Settings settings;
    /** Whether the settings' {@link Captured} is this operation's own, and so may be added to. */
    private final boolean ownsCaptured;

    /** The arrays that could not be stored, and are computed where they are read. */
    private @Nullable Set<Node> leftLazy;

    public Evaluation(Scope scope, Settings settings, boolean ownsCaptured) {
        this.scope = scope;
        this.settings = settings;
        this.ownsCaptured = ownsCaptured;
    }

    /** For a tree whose functions capture no lazy array. */
    public static Evaluation current() {
        Scope scope = Scope.current();
        return new Evaluation(scope, Settings.of(scope), false);
    }

    /** Runs an operation on {@code root} in a scope where its functions find the arrays that they capture stored. */
    public static <T> T of(Node root, Function<Evaluation, T> operation) {
        Evaluation outer = current();
        if (!root.shape().has(Trait.CAPTURES_LAZY)) {
            return operation.apply(outer);
        }
        Settings inner = outer.settings.withCaptured(new Captured(Captured.of(outer.settings)));
        return Scope.call(
                outer.scope.crew(), inner, () -> operation.apply(new Evaluation(Scope.current(), inner, true)));
    }

    /** The result of a reduction. That of several in one loop holds their totals as an array in its reference. */
    public final Total total(Node reduction) {
        CachedPlan.Bound bound = isKnownCount(reduction) ? null : stage(reduction);
        Node ready = bound == null ? reduction : bound.root();
        if (bound == null || isKnownCount(ready)) {
            return Total.ofCount(ready.first().length());
        }
        if (RowBatches.appliesTo(ready)) {
            return RowBatches.total(ready, this);
        }
        return Rowwise.appliesTo(ready) ? Rowwise.total(ready, this) : run(bound);
    }

    private static boolean isKnownCount(Node reduction) {
        return reduction.kind() == Kind.COUNT && reduction.first().length() != Node.UNKNOWN;
    }

    /** Evaluates whatever cannot fuse, and gives the plan of what is left. */
    final CachedPlan.Bound stage(Node terminal) {
        Captured captured = Captured.of(settings);
        CachedPlan.Bound bound = CachedPlan.of(terminal);
        while (true) {
            if (captured != null) {
                if (ownsCaptured && bound.root().shape().has(Trait.CAPTURES_LAZY)) {
                    captured.storeCapturesOf(bound.root(), this);
                }
                bound = TreeRewriter.substitute(bound, captured);
            }
            if (!bound.plan().barriers().exist()) {
                return bound;
            }
            CachedPlan.Bound staged = TreeRewriter.removeBarriers(bound, this);
            if (staged.root().equals(bound.root())) {
                // Only arrays that are left lazy remain.
                return bound;
            }
            bound = staged;
        }
    }

    /** The same array with nothing left in it that must be evaluated first. */
    final Node staged(Node array) {
        return stage(Reductions.of(Kind.PACK, array)).root().first();
    }

    /** The elements in a new Java array, as a stored node. */
    public final Node store(Node lazy) {
        Node array = lazy.length() == Node.UNKNOWN ? staged(lazy) : lazy;
        if (array.shape().has(Trait.FLATTENED)) {
            return join(packRows(Rowwise.rowsOf(array), array.type()), array.type());
        }
        if (array.shape().has(Trait.FILTERED)) {
            return pack(stage(Reductions.of(Kind.PACK, array)));
        }
        Node stored = allocate(array.type(), array.length());
        total(Reductions.write(array, stored.storage(), stored.payload(), 0));
        return stored;
    }

    /** Stores a filtered array, from the plan that packs it. */
    protected Node pack(CachedPlan.Bound packing) {
        Node stored =
                CountedPacking.suits(packing, settings) ? CountedPacking.store(packing, this) : packPieces(packing);
        packing.pass().noteDensity(stored.length(), packing.root().extent());
        return stored;
    }

    public final Node packPieces(CachedPlan.Bound packing) {
        return join(Pieces.in(run(packing)), packing.root().type());
    }

    /** The same array with every function's results stored. A filter keeps its positions, and so its sum's bits. */
    public final Node pin(Node lazy) {
        Node array = lazy.extent() == Node.UNKNOWN ? staged(lazy) : lazy;
        if (!array.shape().has(Trait.WORKS)) {
            return array;
        }
        if (array.shape().has(Trait.FLATTENED)) {
            return Nodes.flatten(pin(Rowwise.settled(Rowwise.rowsOf(array))), array.type());
        }
        if (!array.shape().has(Trait.FILTERED)) {
            return store(array);
        }
        Node values = allocate(array.type(), array.extent());
        Node flags = allocate(Type.INT, array.extent());
        total(Reductions.writeMasked(array, values, (int[]) flags.payload()));
        return Nodes.keep(values, flags);
    }

    /** An array that the operation keeps for its own use. */
    public Node intermediate(Node array, Barriers.Rule rule) {
        return rule == Barriers.Rule.SHARED || rule == Barriers.Rule.CAPTURED ? pin(array) : store(array);
    }

    /**
     * As {@link #intermediate}, for an array that is stored only to save work. If an element fails and nobody could tell
     * that it is computed again, the array stays lazy. So only the elements that are read can fail the call, as in a
     * loop nest, which stores nothing.
     */
    final Node intermediateOrLazy(Node array, Barriers.Rule rule) {
        if (leftLazy != null && leftLazy.contains(array)) {
            return array;
        }
        try {
            return intermediate(array, rule);
        } catch (VirtualMachineError notOfAnElement) {
            throw notOfAnElement;
        } catch (Throwable failure) {
            scope.checkCancelled();
            if (!isPure(array)) {
                throw failure;
            }
            leftLazy = leftLazy == null ? new HashSet<>() : leftLazy;
            leftLazy.add(array);
            return array;
        }
    }

    private static boolean isPure(Node array) {
        return array.shape().has(Trait.FLATTENED)
                ? isPure(Rowwise.settled(Rowwise.rowsOf(array)))
                : Purity.isPure(array);
    }

    /** An intermediate that starts with the first {@code count} elements of an array with gaps, or has all of them. */
    protected Node head(Node lazy, long count) {
        Node array = staged(lazy);
        Node packing = array.shape().has(Trait.FLATTENED)
                ? Terminals.packing(Rowwise.outermostRowsOf(array), array.type())
                : Reductions.of(Kind.PACK, array);
        return join(FirstElements.pack(passOf(stage(packing)), count), array.type());
    }

    /** The elements of some of the rows that a plan packs, side by side. */
    protected Node packRows(CachedPlan.Bound packing, long from, long to) {
        return join(Pieces.in(passOf(packing).part(from, to)), packing.root().type());
    }

    final Pieces packRows(Node rows, Type type) {
        return Pieces.in(total(Terminals.packing(rows, type)));
    }

    public final PassRun passOf(CachedPlan.Bound bound) {
        return new PassRun(bound, scope, settings);
    }

    /** Runs a pass that gives each of its blocks to an action. */
    final Total handOver(CachedPlan.Bound bound, BlockAction action, long span) {
        return new PassRun(bound, scope, settings, action, span).run();
    }

    protected Total run(CachedPlan.Bound bound) {
        return PassRun.run(bound, scope, settings);
    }

    protected Node allocate(Type type, long length) {
        return Joining.allocate(type, length);
    }

    protected Node join(Pieces pieces, Type type) {
        return Joining.join(pieces, type);
    }

    /** What a derived node stands for, now that its input is a leaf. */
    @SuppressWarnings("unchecked") // Nodes.derived takes no other payload.
    protected Node describe(Node derived) {
        Node described = ((UnaryOperator<Node>) derived.payload()).apply(derived.first());
        return described.length() == Node.UNKNOWN ? staged(described) : described;
    }

    final @Nullable Captured captured() {
        return Captured.of(settings);
    }
}
