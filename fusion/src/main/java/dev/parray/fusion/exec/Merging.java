package dev.parray.fusion.exec;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.pass.Frame;
import dev.parray.fusion.pass.Pass;
import dev.parray.fusion.plan.Stage;
import dev.parray.fusion.reduce.Pieces;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Combines the totals of neighbouring ranges. The total of a pass with several sinks holds theirs as an array. */
@SuppressWarnings("unchecked") // The faces built each node with functions of these types.
public final class Merging {
    private Merging() {}

    static Total merge(Frame frame, Total left, Total right) {
        Pass pass = frame.pass();
        if (pass.sinkCount() == 1) {
            return merge(pass.sink(0), frame, left, right);
        }
        Total[] lefts = Grouping.totalsOf(left, pass.sinkCount());
        Total[] rights = Grouping.totalsOf(right, pass.sinkCount());
        for (int i = 0; i < lefts.length; i++) {
            lefts[i] = merge(pass.sink(i), frame, lefts[i], rights[i]);
        }
        return left;
    }

    /** Turns the total of all positions into the result. */
    public static Total finish(Frame frame, Total total) {
        Pass pass = frame.pass();
        if (pass.sinkCount() == 1) {
            return finish(pass.sink(0), frame, total);
        }
        Total[] totals = Grouping.totalsOf(total, pass.sinkCount());
        for (int i = 0; i < totals.length; i++) {
            totals[i] = finish(pass.sink(i), frame, totals[i]);
        }
        return total;
    }

    private static Total finish(Stage sink, Frame frame, Total total) {
        if (sink.kind() == Kind.REDUCE) {
            Node reduce = nodeOf(sink, frame);
            return total.isEmpty() ? initial(reduce) : sink.isInOrder() ? total : apply(reduce, initial(reduce), total);
        }
        return sink.kind() == Kind.COLLECT && total.isEmpty() ? newContainer(sink, frame) : total;
    }

    private static Total merge(Stage sink, Frame frame, Total left, Total right) {
        long count = left.count() + right.count();
        return switch (sink.kind()) {
            case SUM, COUNTED_SUM -> sum(sink.type(), count, left, right);
            case WRAPPING_SUM, COUNT -> new Total(count, left.bits() + right.bits(), 0, null);
            case PACK, PACK_ROWS -> {
                Pieces pieces = Pieces.in(left).then(Pieces.in(right));
                Joining.requireArrayLength(pieces.length());
                yield new Total(count, 0, 0, pieces);
            }
            default -> left.isEmpty() ? right : right.isEmpty() ? left : mergePresent(sink, frame, left, right);
        };
    }

    private static Total mergePresent(Stage sink, Frame frame, Total left, Total right) {
        long count = left.count() + right.count();
        return switch (sink.kind()) {
            case MIN, MAX, ARG_MIN, ARG_MAX ->
                beats(sink, right, left)
                        ? new Total(count, right.bits(), left.count() + right.extra(), null)
                        : new Total(count, left.bits(), left.extra(), null);
            // In order, a block goes on from all those before it.
            case REDUCE -> sink.isInOrder() ? right : apply(nodeOf(sink, frame), left, right);
            case COLLECT -> {
                var combiner = (BiConsumer<@Nullable Object, @Nullable Object>) containerFunctions(sink, frame)[1];
                combiner.accept(left.reference(), right.reference());
                yield left;
            }
            default -> left;
        };
    }

    private static Total sum(Type type, long count, Total left, Total right) {
        if (type.isFloating()) {
            long shrunk = Double.doubleToRawLongBits(left.shrunkSum() + right.shrunkSum());
            return new Total(count, Double.doubleToRawLongBits(left.asDouble() + right.asDouble()), shrunk, null);
        }
        long low = left.bits() + right.bits();
        int carry = Long.compareUnsigned(low, left.bits()) < 0 ? 1 : 0;
        return new Total(count, low, left.extra() + right.extra() + carry, null);
    }

    private static boolean beats(Stage sink, Total challenger, Total holder) {
        boolean least = sink.kind() == Kind.MIN || sink.kind() == Kind.ARG_MIN;
        if (sink.type().isIntegral()) {
            return least ? challenger.bits() < holder.bits() : challenger.bits() > holder.bits();
        }
        double one = sink.type() == Type.FLOAT ? challenger.asFloat() : challenger.asDouble();
        double other = sink.type() == Type.FLOAT ? holder.asFloat() : holder.asDouble();
        return Double.compare(least ? Math.min(one, other) : Math.max(one, other), other) != 0;
    }

    /** Calls the operator of a reduce or a scan. */
    static Total apply(Node node, Total left, Total right) {
        Object operator = node.payload();
        if (node.type() == Type.OBJECT) {
            var function = (BiFunction<@Nullable Object, @Nullable Object, @Nullable Object>) operator;
            return new Total(1, 0, 0, function.apply(left.reference(), right.reference()));
        }
        return new Total(1, node.signature().combine(operator, left.bits(), right.bits()), 0, null);
    }

    /** The starting value of a reduce or a scan. */
    static Total initial(Node node) {
        Node initial = node.second();
        return initial.kind() == Kind.REPLICATE
                ? new Total(1, initial.offset(), 0, null)
                : new Total(1, 0, 0, ((Object[]) initial.payload())[(int) initial.offset()]);
    }

    static Total newContainer(Stage collect, Frame frame) {
        return new Total(1, 0, 0, ((Supplier<?>) containerFunctions(collect, frame)[0]).get());
    }

    static Node nodeOf(Stage stage, Frame frame) {
        return frame.node(stage.vertex().slot());
    }

    private static Object[] containerFunctions(Stage collect, Frame frame) {
        return (Object[]) nodeOf(collect, frame).second().payload();
    }
}
