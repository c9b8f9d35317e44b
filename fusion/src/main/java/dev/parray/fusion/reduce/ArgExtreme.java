package dev.parray.fusion.reduce;

import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Reason;
import dev.parray.fusion.jit.lift.Refusal;
import org.jspecify.annotations.Nullable;

/** The least or greatest element, and as the extra its first index, counted in elements from the start of the state. */
final class ArgExtreme extends Reduction {
    private final Monoid monoid;

    ArgExtreme(Vertex vertex, Op op) {
        super(vertex);
        this.monoid = new Monoid(op, type);
    }

    @Override
    public Fold open(Fold.Site site) {
        return new Search(site);
    }

    @Override
    public Total merge(Node node, Total left, Total right) {
        long count = left.count() + right.count();
        return monoid.prefers(right, left)
                ? new Total(count, right.bits(), left.count() + right.extra(), null)
                : new Total(count, left.bits(), left.extra(), null);
    }

    @Override
    public State essentials(Builder builder, State row) {
        return new State(row.count(), super.essentials(builder, row).value(), row.extra());
    }

    @Override
    public @Nullable Reason whyScalar(boolean filtered, @Nullable Operator operator, int lanes) {
        return filtered
                ? new Reason(
                        "the " + vertex.kind().label() + " numbers the elements that a filter keeps",
                        "map the others to a value that cannot win, if an index among all will do")
                : null;
    }

    private final class Search extends Fold {
        private final Variable best;

        /** Counted from the start of this loop. If nothing beats the identity, the first element is the answer. */
        private final Variable index;

        Search(Site site) {
            super(site);
            this.best = accumulator(monoid.keyType(), monoid.identity());
            this.index = accumulator(vertex.takesRowTotals() ? Type.LONG : monoid.keyType(), 0);
        }

        @Override
        @Nullable
        IrValue take(Round round, IrValue live) throws Refusal {
            IrValue first = builder.convert(seen(), index.type());
            offer(
                    monoid.key(builder, round.element(), live),
                    vector ? builder.ramp(first, builder.constant(index.type(), 1)) : first);
            return null;
        }

        @Override
        void takeRow(Round round, State row, IrValue live) {
            IrValue key = monoid.key(builder, row.value(), builder.and(live, builder.not(row.isEmpty(builder))));
            offer(key, builder.add(builder.subtract(count(), before.count()), row.extra()));
        }

        private void offer(IrValue key, IrValue here) {
            IrValue kept = builder.get(best);
            builder.set(index, builder.select(beats(key, kept), here, builder.get(index)));
            builder.set(best, builder.binary(monoid.op(), kept, key));
        }

        @Override
        public State close() {
            IrValue key = builder.get(best);
            IrValue at = builder.get(index);
            if (vector) {
                IrValue keys = key;
                key = builder.foldLanes(monoid.op(), keys);
                IrValue nowhere = builder.constant(index.type(), Integer.MAX_VALUE);
                at = builder.foldLanes(Op.MIN, builder.select(builder.equal(keys, key), at, nowhere));
            }
            IrValue earlier = monoid.key(builder, before);
            IrValue found = builder.add(before.count(), builder.convert(at, Type.LONG));
            return new State(
                    count(),
                    monoid.element(builder, builder.binary(monoid.op(), earlier, key)),
                    builder.select(beats(key, earlier), found, before.extra()));
        }

        private IrValue beats(IrValue key, IrValue other) {
            return monoid.op() == Op.MIN ? builder.less(key, other) : builder.less(other, key);
        }
    }
}
