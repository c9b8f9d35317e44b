package dev.parray.fusion.reduce;

import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Reason;
import dev.parray.fusion.jit.lift.Refusal;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A {@code collect}. The reference in its state is the container, which one thread fills with a span of blocks. */
@SuppressWarnings("unchecked") // Reductions.collect built the node with functions of these types.
final class Collect extends Reduction {
    Collect(Vertex vertex) {
        super(vertex);
    }

    @Override
    public Fold open(Fold.Site site) {
        return new Fold(site) {
            @Override
            @Nullable
            IrValue take(Round round, IrValue live) throws Refusal {
                round.accept(before.value(), live);
                return null;
            }
        };
    }

    @Override
    public Total newContainer(Node node) {
        return new Total(1, 0, 0, ((Supplier<?>) supplierAndCombiner(node)[0]).get());
    }

    @Override
    public Total merge(Node node, Total left, Total right) {
        if (!left.isEmpty() && !right.isEmpty()) {
            var combiner = (BiConsumer<@Nullable Object, @Nullable Object>) supplierAndCombiner(node)[1];
            combiner.accept(left.reference(), right.reference());
        }
        return left.isEmpty() ? right : left;
    }

    @Override
    public Total finish(Node node, Total total) {
        return total.isEmpty() ? newContainer(node) : total;
    }

    private static Object[] supplierAndCombiner(Node node) {
        return (Object[]) node.second().payload();
    }

    @Override
    public Reason whyScalar(boolean filtered, @Nullable Operator operator, int lanes) {
        return ForEach.HAS_EFFECTS;
    }

    @Override
    public Type valueType() {
        return Type.OBJECT;
    }

    @Override
    public boolean isBracketed() {
        return true;
    }

    @Override
    public boolean hasContainer() {
        return true;
    }
}
