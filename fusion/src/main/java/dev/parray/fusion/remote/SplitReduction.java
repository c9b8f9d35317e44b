package dev.parray.fusion.remote;

import static dev.parray.fusion.expr.Reductions.BLOCK;

import dev.parray.fusion.exec.Evaluation;
import dev.parray.fusion.exec.Grouping;
import dev.parray.fusion.exec.Joining;
import dev.parray.fusion.exec.Partials;
import dev.parray.fusion.exec.PassRun;
import dev.parray.fusion.exec.RowBatches;
import dev.parray.fusion.exec.Terminals;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.expr.Trait;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.pass.CachedPlan;
import dev.parray.fusion.pass.Frame;
import dev.parray.fusion.plan.Barriers;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the reductions of one array into parts that run apart, and merges the parts' results to the bits of one run.
 *
 * <p>Where bracketing matters, a part is an aligned run of 2^k blocks. That is a whole subtree of {@link Partials}, so
 * the parts merge as blocks do. A short array has too few blocks to go round, yet its elements may be slow: its parts
 * only compute their elements, and the merge reduces them.
 *
 * @param reductions all over the same array
 * @param positions those of the array, or of its rows if it is flattened
 * @param size the number of positions in each part but the last
 * @param givesElements whether a part's result is its elements, and not its totals
 */
public record SplitReduction(List<Node> reductions, long positions, long size, boolean givesElements)
        implements Serializable {
    /** The longest array whose elements are sent to the merge. */
    private static final long MOST_ELEMENTS = 1 << 20;

    /** A {@link Total} that can be serialised. */
    private record Subtotal(
            long count, long bits, long extra, @Nullable Object reference) implements Serializable {}

    /**
     * Cuts into about {@code wanted} parts, or into none if there is nothing to compute. Calls no function.
     *
     * @throws IllegalArgumentException if a part would depend on the others
     */
    public static SplitReduction of(List<Node> reductions, int wanted) {
        Node array = reductions.getFirst().first();
        if (reductions.getFirst().kind() == Kind.COUNT && array.length() != Node.UNKNOWN) {
            return new SplitReduction(reductions, 0, 1, false);
        }
        requireIndependentPositions(CachedPlan.of(joined(reductions)));
        long positions = outermostRows(array).extent();
        long even = Math.max(1, Math.ceilDiv(positions, wanted));
        PassRun run = Evaluation.current().passOf(standIn(reductions, positions));
        if (run.pass.scans()) {
            // An operator that is not associative needs all positions in order.
            return new SplitReduction(reductions, positions, Math.max(1, positions), false);
        }
        if (!run.pass.isBracketed()) {
            return new SplitReduction(reductions, positions, even, false);
        }
        boolean givesElements = even < run.span()
                && positions <= MOST_ELEMENTS
                && array.type() != Type.OBJECT
                && array.shape().has(Trait.WORKS)
                && !array.shape().has(Trait.FLATTENED);
        long size = givesElements ? even : Math.max(run.span(), Long.highestOneBit(even));
        return new SplitReduction(reductions, positions, size, givesElements);
    }

    private static void requireIndependentPositions(CachedPlan.Bound bound) {
        for (int slot = 0; slot < bound.nodes().length; slot++) {
            Node node = bound.nodes()[slot];
            if (node.kind().isScan()) {
                throw refusal("each element of a " + node.kind().label() + " depends on all before it");
            }

            if (node.kind() == Kind.DERIVED) {
                throw refusal("it reads a view of a list, or rows whose bounds have yet to be computed");
            }
            Barriers.Rule rule = bound.plan().barriers().rule(slot);
            if (rule != null) {
                throw refusal("the result of " + node.kind().label() + " " + rule.reason());
            }
            for (int side = 0; side < 2; side++) {
                Node input = node.input(side);
                if (input != null
                        && (Barriers.renumbers(node.kind(), side, input)
                                || (node.kind().isTerminal() && RowBatches.appliesTo(node)))) {
                    throw refusal(node.kind().label() + " needs the elements of a filter or a flatMap side by side");
                }
            }
        }
    }

    private static IllegalArgumentException refusal(String cause) {
        return new IllegalArgumentException(
                "cannot split this reduction: " + cause + ". If that array fits in memory, materialize() it first");
    }

    private static Node outermostRows(Node array) {
        Node node = array;
        while (node.shape().has(Trait.FLATTENED)) {
            node = node.first();
        }
        return node;
    }

    public int parts() {
        return Math.toIntExact(Math.ceilDiv(positions, size));
    }

    /** Runs one part in the current context. The result can be serialised with its nodes replaced. */
    public Object run(int part) {
        long from = part * size;
        long to = from + Math.min(size, positions - from);
        if (givesElements) {
            Node elements = cut(reductions.getFirst().first(), from, to);
            return Evaluation.of(elements, evaluation -> evaluation.pin(elements));
        }
        List<Subtotal> subtotals = new ArrayList<>();
        for (Total total : Grouping.totalsOf(PartEvaluation.total(joined(reductions), from, to), reductions.size())) {
            subtotals.add(new Subtotal(total.count(), total.bits(), total.extra(), total.reference()));
        }
        return subtotals;
    }

    /** A slice by position: it lies under the filters, where positions are still indices. */
    private static Node cut(Node array, long from, long to) {
        ArrayDeque<Node> steps = new ArrayDeque<>();
        Node node = array;
        for (; node.shape().has(Trait.FILTERED); node = node.first()) {
            steps.push(node);
        }
        Node cut = Nodes.slice(node, from, to);
        for (Node step : steps) {
            cut = step.withInputs(cut, step.kind() == Kind.KEEP ? Nodes.slice(step.second(), from, to) : step.input(1));
        }
        return cut;
    }

    /** The totals of the reductions. Asks for the parts' results in order, and for none after an early exit. */
    public Total[] merge(IntFunction<Object> resultOfPart) {
        if (givesElements) {
            return Terminals.evaluateAll(
                    over(joinElements(resultOfPart), reductions).toArray(new Node[0]));
        }
        CachedPlan.Bound bound = standIn(reductions, positions);
        Frame frame = bound.pass().newFrame(bound.nodes());
        Partials partials = new Partials(frame);
        for (int part = 0; part < parts(); part++) {
            Total[] totals = ((List<?>) resultOfPart.apply(part))
                    .stream()
                            .map(Subtotal.class::cast)
                            .map(each -> new Total(each.count, each.bits, each.extra, each.reference))
                            .toArray(Total[]::new);
            long start = (long) part * BLOCK;
            partials.add(start, start + BLOCK, Total.of(totals));
            if (reductions.getFirst().kind() == Kind.FIRST && !totals[0].isEmpty()) {
                break;
            }
        }
        Total total = partials.total();
        return total == null
                ? Terminals.evaluateAll(reductions.toArray(new Node[0]))
                : Grouping.totalsOf(frame.pass().finish(frame, total), reductions.size());
    }

    private Node joinElements(IntFunction<Object> resultOfPart) {
        Node array = reductions.getFirst().first();
        boolean isFiltered = array.shape().has(Trait.FILTERED);
        Node values = Joining.allocate(array.type(), positions);
        Node flags = Joining.allocate(Type.INT, isFiltered ? positions : 0);
        for (int part = 0; part < parts(); part++) {
            Node piece = (Node) resultOfPart.apply(part);
            copy(isFiltered ? piece.first() : piece, values, part * size);
            if (isFiltered) {
                copy(piece.second(), flags, part * size);
            }
        }
        return isFiltered ? Nodes.keep(values, flags) : values;
    }

    private static void copy(Node source, Node destination, long offset) {
        Terminals.evaluate(Reductions.write(source, destination.storage(), destination.payload(), offset));
    }

    /** The same reductions over as many zeros: a pass that brackets and merges alike, even for a flattened array. */
    private static CachedPlan.Bound standIn(List<Node> reductions, long positions) {
        return CachedPlan.of(joined(over(Nodes.replicate(reductions.getFirst().type(), 0, positions), reductions)));
    }

    private static List<Node> over(Node array, List<Node> reductions) {
        return reductions.stream()
                .map(reduction -> reduction.withInputs(array, reduction.input(1)))
                .toList();
    }

    private static Node joined(List<Node> reductions) {
        return new Grouping(reductions.toArray(new Node[0])).root();
    }
}
