package dev.parray.fusion.exec;

import dev.parray.fusion.codegen.Nest;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.pass.Purity;
import dev.parray.fusion.plan.Barriers;
import dev.parray.gang.work.Scope;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Where the public API hands a tree over to be evaluated, in the current context. A lifted lambda that calls
 * {@link #evaluate}, {@link #statistics}, {@link #get} or {@link #settle} gets inner loops in place of the call.
 */
public final class Terminals implements Nest.Entry {

    /** A class, because linking a lambda would slow a JVM's first pipeline. */
    private record Evaluate(Node node) implements Function<Evaluation, Object> {
        @Override
        public Object apply(Evaluation evaluation) {
            return node.kind().isTerminal()
                    ? evaluation.total(node)
                    : evaluation.store(node).payload();
        }
    }

    private Terminals() {}

    /** Runs a sort or the like, so that its comparator or operator computes each lazy array that it reads once. */
    public static <T> T withCallbacks(Supplier<T> algorithm, Node... inputs) {
        Scope scope = Scope.current();
        Settings settings = Settings.of(scope);
        Captured captured = new Captured(settings.captured(), null);
        captured.noteOwnInputs(inputs);
        return Scope.call(scope.crew(), settings.withCaptured(captured), algorithm);
    }

    /** The result of one reduction. Counting an array of known length takes constant time. */
    public static Total evaluate(Node reduction) {
        Evaluation current = Evaluation.current();
        return current.suits(reduction)
                ? current.total(reduction)
                : (Total) current.inOwnScope(reduction, new Evaluate(reduction));
    }

    /** The results of several reductions, in order. They share loops, and compute what they have in common once. */
    public static Total[] evaluateAll(Node... reductions) {
        Grouping grouping = new Grouping(reductions);
        return Evaluation.of(grouping.root(), grouping::evaluate);
    }

    /** The totals of {@link Reductions#STATISTICS}, from one loop. */
    public static Total[] statistics(Node array) {
        return evaluateAll(Reductions.statistics(array));
    }

    /** A new Java array of the element type; {@code Object[]} for objects. */
    public static Object toArray(Node array) {
        Evaluation current = Evaluation.current();
        return current.suits(array) ? current.store(array).payload() : current.inOwnScope(array, new Evaluate(array));
    }

    /** As {@link #toArray} for each, computing what they have in common once. */
    public static Object[] toArrays(Node... arrays) {
        Node root = Reductions.of(Kind.PACK, arrays[0]);
        for (int i = 1; i < arrays.length; i++) {
            root = Reductions.join(Kind.APART, root, Reductions.of(Kind.PACK, arrays[i]));
        }
        Node all = root;
        return Evaluation.of(all, evaluation -> {
            List<Node> packs = Grouping.parts(evaluation.stage(all).root(), Kind.APART);
            Object[] stored = new Object[arrays.length];
            for (int i = 0; i < stored.length; i++) {
                stored[i] = evaluation.store(packs.get(i).first()).payload();
            }
            return stored;
        });
    }

    /** One element. Of an array that can give any element on demand, nothing else is computed. */
    public static Total get(Node array, long index) {
        long length = array.length();
        if (index < 0 || (length != Node.UNKNOWN && index >= length)) {
            throw new IndexOutOfBoundsException(
                    "Index " + index + " out of bounds" + (length == Node.UNKNOWN ? "" : " for length " + length));
        }
        return evaluate(Reductions.of(Kind.FIRST, Nodes.slice(array, index, index + 1)));
    }

    /** Fills an array or a segment of {@code capacity} elements from {@code offset}, and returns the count. */
    public static long into(Node array, Storage storage, Object destination, long offset, long capacity) {
        Destination target = new Destination(storage, destination, offset, capacity);
        return Evaluation.of(array, evaluation -> target.fill(array, evaluation));
    }

    /**
     * The same array, with the same positions, in a form that may be evaluated any number of times without calling a
     * costly or impure function again. One too long to store comes back as it is.
     */
    public static Node settle(Node array) {
        if (array.extent() > Storage.MAX_ARRAY_LENGTH || Purity.holds(array)) {
            return array;
        }
        return Evaluation.of(array, evaluation -> evaluation.intermediateOrLazy(array, array, Barriers.Rule.SHARED));
    }

    /** The terminal node that {@link #packRows} evaluates. */
    public static Node packing(Node rows, Type type) {
        return Reductions.packRows(rows, type, Terminals::toArray);
    }

    /** Joins rows in one pass. Each element of {@code rows} is a node whose elements have the given type. */
    public static PackedRows packRows(Node rows, Type type) {
        return Evaluation.of(rows, evaluation -> Joining.rows(evaluation.packRows(rows, type), type));
    }

    /**
     * Computes columns block by block, in parallel, and hands each block to an action. A single column may be filtered;
     * several must have the same known length. The blocks of each {@code span} of positions, which is a multiple of the
     * block size, go in order to one thread. A block in which a function fails is handed over up to that element.
     */
    public static void forEachBlock(Node[] columns, long span, BlockAction action) {
        Node root = Reductions.of(Kind.BUFFER, columns[0]);
        for (int i = 1; i < columns.length; i++) {
            root = Reductions.join(Kind.TOGETHER, root, Reductions.of(Kind.BUFFER, columns[i]));
        }
        Node all = root;
        Evaluation.of(all, evaluation -> evaluation.handOver(evaluation.stage(all), action, span));
    }
}
