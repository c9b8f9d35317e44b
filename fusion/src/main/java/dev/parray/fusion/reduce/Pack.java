package dev.parray.fusion.reduce;

import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * Writes the elements of a block side by side into its buffer, from the index that is the state's count. Either its total
 * is a copy of them, as {@link Pieces}, or they stay in the buffer for the runner to hand over.
 */
public final class Pack extends Reduction {
    /** How much longer than its elements a buffer must be, since a whole vector is written at a time. */
    static final int SLACK = 64;

    private final boolean keepsCopies;

    Pack(Vertex vertex, boolean keepsCopies) {
        super(vertex);
        this.keepsCopies = keepsCopies;
    }

    static Total join(Total left, Total right) {
        Pieces pieces = Pieces.in(left).then(Pieces.in(right));
        Storage.requireArrayLength(pieces.length());
        return new Total(left.count() + right.count(), 0, 0, pieces);
    }

    @Override
    public Fold open(Fold.Site site) {
        return new Fold(site) {
            private final Variable next = builder.variable(builder.convert(before.count(), Type.INT), false);

            @Override
            @Nullable
            IrValue take(Round round, IrValue live) throws Refusal {
                IrValue element = round.element();
                builder.set(
                        next,
                        builder.append(Storage.arrayOf(type), site.buffer(), builder.get(next), element, live, vector));
                return null;
            }

            @Override
            public State close() {
                return new State(builder.convert(builder.get(next), Type.LONG), before.value(), before.extra());
            }
        };
    }

    @Override
    public Object newBuffer(Node node) {
        return Storage.arrayOf(type).newArray((int) Math.min(node.extent(), Reductions.BLOCK) + SLACK);
    }

    @Override
    public Total take(Total state, @Nullable Object buffer) {
        int count = (int) state.count();
        return keepsCopies && buffer != null
                ? new Total(count, 0, 0, Pieces.copyOf(Storage.arrayOf(type), buffer, count))
                : state;
    }

    @Override
    public Total merge(Node node, Total left, Total right) {
        return keepsCopies ? join(left, right) : left;
    }

    @Override
    public Type valueType() {
        return Type.LONG;
    }

    /** Whoever takes the buffers wants whole blocks. */
    @Override
    public boolean isBracketed() {
        return !keepsCopies;
    }

    @Override
    public boolean closesEachBlock() {
        return true;
    }

    @Override
    public boolean outlastsFailure() {
        return true;
    }
}
