package dev.parray.fusion.reduce;

import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Refusal;
import org.jspecify.annotations.Nullable;

/** An exact sum of ints or longs. The value and the extra of its state are the low and the high half of 128 bits. */
final class IntegerSum extends Reduction {
    private final boolean counts;

    IntegerSum(Vertex vertex, boolean counts) {
        super(vertex);
        this.counts = counts;
    }

    @Override
    public Fold open(Fold.Site site) {
        return vertex.takesRowTotals() ? new OfRows(site) : new OfElements(site);
    }

    @Override
    public Total merge(Node node, Total left, Total right) {
        long low = left.bits() + right.bits();
        int carry = Long.compareUnsigned(low, left.bits()) < 0 ? 1 : 0;
        return new Total(left.count() + right.count(), low, left.extra() + right.extra() + carry, null);
    }

    @Override
    public State essentials(Builder builder, State row) {
        return new State(counts ? row.count() : builder.of(0L), row.value(), row.extra());
    }

    @Override
    public Type valueType() {
        return Type.LONG;
    }

    /** A sum plus 128 more bits. */
    private static State plus(Builder builder, IrValue count, State sum, IrValue low, IrValue high) {
        IrValue value = builder.add(sum.value(), low);
        IrValue sign = builder.of(Long.MIN_VALUE);
        IrValue carries = builder.less(builder.binary(Op.XOR, value, sign), builder.binary(Op.XOR, low, sign));
        IrValue carry = builder.select(carries, builder.of(1L), builder.of(0L));
        return new State(count, value, builder.add(builder.add(sum.extra(), high), carry));
    }

    /**
     * Has no overflow test and no widening in the loop. Beside the wrapping sum it adds up the elements' upper halves,
     * which cannot overflow within one range. The sum of the lower halves is then their difference.
     */
    private final class OfElements extends Fold {
        private final Type lanes;
        private final IrValue half;
        private final Variable wrapped;
        private final Variable upper;

        OfElements(Site site) {
            super(site);
            // One scalar int widens for free.
            lanes = vector ? type : Type.LONG;
            half = builder.of(lanes.bits() / 2);
            wrapped = accumulator(lanes, 0);
            upper = accumulator(lanes, 0);
        }

        @Override
        @Nullable
        IrValue take(Round round, IrValue live) throws Refusal {
            IrValue term = builder.select(live, builder.convert(round.element(), lanes), builder.constant(lanes, 0));
            builder.set(wrapped, builder.add(builder.get(wrapped), term));
            builder.set(upper, builder.add(builder.get(upper), builder.binary(Op.SHIFT_RIGHT, term, half)));
            return null;
        }

        @Override
        public State close() {
            IrValue count = counts ? count() : before.count();
            IrValue low = total(wrapped);
            if (type == Type.INT && !vector) {
                return ofInts(count, low);
            }
            IrValue uppers = total(upper);
            IrValue lowers = builder.subtract(low, builder.binary(Op.SHIFT_LEFT, uppers, half));
            if (lanes == Type.INT) {
                IrValue shifted = builder.binary(Op.SHIFT_LEFT, builder.convert(uppers, Type.LONG), half);
                return ofInts(count, builder.add(shifted, builder.convert(lowers, Type.LONG)));
            }
            IrValue high = builder.binary(
                    Op.SHIFT_RIGHT, builder.add(uppers, builder.binary(Op.SHIFT_RIGHT_UNSIGNED, lowers, half)), half);
            return plus(builder, count, before, low, high);
        }

        /** A state is taken out of its frame long before ints could overflow it. */
        private State ofInts(IrValue count, IrValue total) {
            IrValue sum = builder.add(before.value(), total);
            return new State(count, sum, builder.binary(Op.SHIFT_RIGHT, sum, builder.of(63)));
        }

        private IrValue total(Variable sums) {
            return vector ? builder.foldLanes(Op.ADD, builder.get(sums)) : builder.get(sums);
        }
    }

    /** One row's sum may overflow where the whole does not, so rows add all their 128 bits. */
    private final class OfRows extends Fold {
        private final Variable low;
        private final Variable high;

        OfRows(Site site) {
            super(site);
            low = builder.variable(before.value(), false);
            high = builder.variable(before.extra(), false);
        }

        @Override
        IrValue take(Round round, IrValue live) {
            throw new IllegalStateException("this sum takes rows");
        }

        @Override
        void takeRow(Round round, State row, IrValue live) {
            IrValue zero = builder.of(0L);
            State sum = plus(
                    builder,
                    zero,
                    close(),
                    builder.select(live, row.value(), zero),
                    builder.select(live, row.extra(), zero));
            builder.set(low, sum.value());
            builder.set(high, sum.extra());
        }

        @Override
        public State close() {
            return new State(counts ? count() : before.count(), builder.get(low), builder.get(high));
        }
    }
}
