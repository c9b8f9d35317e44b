package dev.parray.fusion.reduce;

import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Refusal;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Packs the elements of rows side by side, and notes each row's length. Its total holds both as {@link Pieces}. */
public final class PackRows extends Reduction {
    PackRows(Vertex vertex) {
        super(vertex);
    }

    @Override
    public Fold open(Fold.Site site) {
        return new Fold(site) {
            @Override
            @Nullable
            IrValue take(Round round, IrValue live) throws Refusal {
                round.addRow(site.buffer(), live);
                return null;
            }
        };
    }

    @Override
    @SuppressWarnings("unchecked") // Reductions.packRows takes no other payload.
    public Object newBuffer(Node node) {
        return new RowBuffer(Storage.arrayOf(type), (Function<Node, Object>) node.payload());
    }

    @Override
    public Total take(Total state, @Nullable Object buffer) {
        return new Total(0, 0, 0, ((RowBuffer) Objects.requireNonNull(buffer)).take());
    }

    @Override
    public Runnable mark(Object buffer) {
        return ((RowBuffer) buffer).mark();
    }

    @Override
    public Total merge(Node node, Total left, Total right) {
        return Pack.join(left, right);
    }

    @Override
    public Type valueType() {
        return Type.LONG;
    }

    @Override
    public boolean outlastsFailure() {
        return true;
    }
}
