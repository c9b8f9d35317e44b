package dev.parray.fusion.reduce;

import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Type;
import org.jspecify.annotations.Nullable;

/** The number of elements. Rows can be long enough to overflow it, and it then stays negative until the end. */
final class Count extends Reduction {
    Count(Vertex vertex) {
        super(vertex);
    }

    @Override
    public Fold open(Fold.Site site) {
        return new Fold(site) {
            @Override
            @Nullable
            IrValue take(Round round, IrValue live) {
                return null;
            }

            @Override
            public State close() {
                return new State(count(), before.value(), before.extra());
            }
        };
    }

    @Override
    public Total merge(Node node, Total left, Total right) {
        return Total.ofCount((left.count() | right.count()) < 0 ? -1 : left.count() + right.count());
    }

    @Override
    public Total finish(Node node, Total total) {
        if (total.count() < 0) {
            throw new ArithmeticException("the number of elements does not fit a long");
        }
        return total;
    }

    @Override
    public State essentials(Builder builder, State row) {
        return new State(row.count(), builder.of(0L), builder.of(0L));
    }

    @Override
    public Type valueType() {
        return Type.LONG;
    }
}
