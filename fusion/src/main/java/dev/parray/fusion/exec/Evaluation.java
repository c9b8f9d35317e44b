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
import dev.parray.gang.work.Failures;
import dev.parray.gang.work.Scope;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One terminal operation: turns a tree into the passes that it needs, and has them run. */
public class Evaluation {
    public final Scope scope;
    public final Settings settings;
    /** Whether the settings' {@link Captured} is this operation's own, and so may be added to. */
    public final boolean ownsCaptured;

    /** The arrays that could not be stored, and are computed where they are read. */
    private @Nullable Set<Node> leftLazy;

    /** The kept array that is being computed, and so must be read in its lazy form. */
    private @Nullable Node computing;

    public Evaluation(Scope scope, Settings settings, boolean ownsCaptured) {
        this.scope = scope;
        this.settings = settings;
        this.ownsCaptured = ownsCaptured;
    }

    /** For a tree whose functions run no pipeline. */
    public static Evaluation current() {
        Scope scope = Scope.current();
        return new Evaluation(scope, Settings.of(scope), false);
    }

    /** Runs an operation on {@code root}, in a scope that keeps the lazy arrays which its functions read. */
    public static <T> T of(Node root, Function<Evaluation, T> operation) {
        Evaluation outer = current();
        return outer.suits(root) ? operation.apply(outer) : outer.inOwnScope(root, operation);
    }

    /** Whether a tree needs no scope of its own. */
    final boolean suits(Node root) {
        return !root.shape().mayNest() && !settings.observer().isListening();
    }

    final <T> T inOwnScope(Node root, Function<Evaluation, T> operation) {
        Settings inner =
                settings.withCaptured(new Captured(settings.captured(), root)).withObserver(Observer.NONE);
        return Scope.call(scope.crew(), inner, new Supplier<T>() {
            @Override
            public T get() {
                return settings.observer().evaluate(Scope.current(), inner, operation);
            }
        });
    }

    /** Runs an operation that computes elements of a {@link KeptArray}. */
    final <T> T computing(Node array, Function<Evaluation, T> operation) {
        Node outer = computing;
        computing = array;
        try {
            return operation.apply(this);
        } finally {
            computing = outer;
        }
    }

    /** What is kept of an array in this operation's tree, or is to be from now on. Null to read it as it is. */
    final @Nullable KeptArray kept(Node array, boolean mayAdopt) {
        Captured captured = settings.captured();
        KeptArray known = captured == null || array.equals(computing) ? null : captured.find(array);
        if (captured == null || known != null || !mayAdopt || computing != null) {
            return known;
        }
        return captured.adopt(array, ownsCaptured);
    }

    /** Whether an array is older than some operation around this one, in whose functions this one runs. */
    final boolean isFromOutside(Node array) {
        Captured captured = settings.captured();
        return captured != null && captured.isOlder(array, ownsCaptured);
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
        Captured captured = settings.captured();
        boolean isInner = captured != null && !(ownsCaptured && captured.isAlone());
        CachedPlan.Bound bound = CachedPlan.of(isInner ? TreeRewriter.withoutKeptTrees(terminal, this) : terminal);
        while (true) {
            if (captured != null) {
                if (ownsCaptured && bound.root().shape().has(Trait.CAPTURES_LAZY)) {
                    captured.keepCapturesOf(bound.root(), this);
                }
                bound = captured.isAlone() && ownsCaptured ? bound : TreeRewriter.substitute(bound, this);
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
        if (array.kind() == Kind.SLICE
                && kept(array, false) == null
                && array.first().kind().isScan()
                && !array.first().shape().has(Trait.SPARSE)) {
            return storeOfScan(array.first(), array.offset(), array.step());
        }
        Node stored = allocate(array.type(), array.length());
        total(Reductions.write(array, stored.storage(), stored.payload(), 0));
        return stored;
    }

    /** A scan must run from its start, but ends at {@code to}, and what comes before {@code from} need not be kept. */
    private Node storeOfScan(Node scan, long from, long to) {
        if (from > to / 2) {
            Node wanted = Nodes.append(
                    Nodes.replicate(Type.INT, 0, from), Nodes.replicate(Type.INT, 1, scan.length() - from));
            return packPart(stage(Reductions.of(Kind.PACK, Nodes.keep(scan, wanted))), 0, to);
        }
        Node start = allocate(scan.type(), to);
        runPart(stage(Reductions.write(scan, start.storage(), start.payload(), 0)), 0, to);
        return from == 0 ? start : store(Nodes.slice(start, from, to));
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
        if (!array.shape().has(Trait.WORKS) && !array.shape().isLongAppend()) {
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
     *
     * @param part the slice of the array that is needed
     */
    final Node intermediateOrLazy(Node array, Node part, Barriers.Rule rule) {
        if (leftLazy != null && leftLazy.contains(array)) {
            return array;
        }
        try {
            return intermediate(part, rule);
        } catch (VirtualMachineError notOfAnElement) {
            throw notOfAnElement;
        } catch (Throwable failure) {
            leaveLazyOrThrow(array, failure);
            return array;
        }
    }

    /** A gather that picks {@link FewElements}, from an array that would otherwise be stored. */
    final Node gatherFew(Node gather) {
        Node source = gather.second();
        if (leftLazy != null && leftLazy.contains(source)) {
            return gather;
        }
        Node indices = intermediateOrLazy(gather.first(), gather.first(), Barriers.Rule.SHARED);
        try {
            return FewElements.gather(source, indices, this);
        } catch (RuntimeException failure) {
            leaveLazyOrThrow(source, failure);
            return Nodes.gather(source, indices);
        }
    }

    private void leaveLazyOrThrow(Node array, Throwable failure) {
        scope.checkCancelled();
        if (!isPure(array)) {
            throw Failures.rethrow(failure);
        }
        leftLazy = leftLazy == null ? new HashSet<>() : leftLazy;
        leftLazy.add(array);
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
        return join(packFirst(stage(packing), count), array.type());
    }

    protected Pieces packFirst(CachedPlan.Bound packing, long count) {
        return FirstElements.pack(passOf(packing), count);
    }

    /** Stores a result that is then copied elsewhere. A plan shows the purpose. */
    protected Node temporary(Node array, String purpose) {
        return store(array);
    }

    /** The elements that a plan packs at some of its positions, side by side. */
    private Node packPart(CachedPlan.Bound packing, long from, long to) {
        return join(Pieces.in(runPart(packing, from, to)), packing.root().type());
    }

    /** The elements of some rows, for the next pass to reduce. */
    protected Node packBatch(CachedPlan.Bound packing, long from, long to) {
        return packPart(packing, from, to);
    }

    /** Says that a captured array is kept in {@link Pages}, for a plan to show. */
    protected void notePaged() {}

    protected Total runPart(CachedPlan.Bound bound, long from, long to) {
        return passOf(bound).part(from, to);
    }

    final Pieces packRows(Node rows, Type type) {
        return Pieces.in(total(Terminals.packing(rows, type)));
    }

    public final PassRun passOf(CachedPlan.Bound bound) {
        return new PassRun(bound, scope, settings);
    }

    /** Runs a pass that gives each of its blocks to an action. */
    protected Total handOver(CachedPlan.Bound bound, BlockAction action, long span) {
        return new PassRun(bound, scope, settings, action, span).run();
    }

    protected Total run(CachedPlan.Bound bound) {
        if (ownsCaptured && bound.pass().isSelfContained(settings.fastMath())) {
            // Later calls need no scope of their own.
            bound.root().shape().noteSelfContained();
            bound.root().first().shape().noteSelfContained();
        }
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
}
