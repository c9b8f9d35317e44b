package dev.parray.fusion.reduce;

import dev.parray.fusion.codegen.Body;
import dev.parray.fusion.codegen.CountedLoop;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Refusal;

/**
 * An exact sum with no overflow test and no widening in the loop. Beside the wrapping sum it adds up the elements' upper
 * halves, which cannot overflow within one range. The sum of the lower halves is then their difference.
 */
final class IntegerSum extends Fold {
    private final Type type;
    private final IrValue half;
    private final Variable wrapped;
    private final Variable upper;

    IntegerSum(Site site) {
        super(site);
        // One scalar int widens for free.
        type = vector ? stage.type() : Type.LONG;
        half = builder.of(type.bits() / 2);
        wrapped = accumulator(type, 0);
        upper = accumulator(type, 0);
    }

    @Override
    void take(Body body, CountedLoop loop, IrValue live) throws Refusal {
        IrValue element = builder.convert(body.value(stage.first()), type);
        IrValue term = builder.select(live, element, builder.constant(type, 0));
        builder.set(wrapped, builder.add(builder.get(wrapped), term));
        builder.set(upper, builder.add(builder.get(upper), builder.binary(Op.SHIFT_RIGHT, term, half)));
    }

    @Override
    public State close() {
        IrValue count = stage.kind() == Kind.COUNTED_SUM ? count() : before.count();
        IrValue low = total(wrapped);
        if (stage.type() == Type.INT && !vector) {
            return ofInts(count, low);
        }
        IrValue uppers = total(upper);
        IrValue lowers = builder.subtract(low, builder.binary(Op.SHIFT_LEFT, uppers, half));
        if (type == Type.INT) {
            IrValue shifted = builder.binary(Op.SHIFT_LEFT, builder.convert(uppers, Type.LONG), half);
            return ofInts(count, builder.add(shifted, builder.convert(lowers, Type.LONG)));
        }
        IrValue high = builder.binary(
                Op.SHIFT_RIGHT, builder.add(uppers, builder.binary(Op.SHIFT_RIGHT_UNSIGNED, lowers, half)), half);
        IrValue sum = builder.add(before.value(), low);
        IrValue sign = builder.of(Long.MIN_VALUE);
        IrValue carries = builder.less(builder.binary(Op.XOR, sum, sign), builder.binary(Op.XOR, low, sign));
        IrValue carry = builder.select(carries, builder.of(1L), builder.of(0L));
        return new State(count, sum, builder.add(builder.add(before.extra(), high), carry));
    }

    /** A state is taken out of its frame long before ints could overflow it. */
    private State ofInts(IrValue count, IrValue total) {
        IrValue sum = builder.add(before.value(), total);
        return new State(count, sum, builder.binary(Op.SHIFT_RIGHT, sum, builder.of(63)));
    }

    private IrValue total(Variable lanes) {
        return vector ? builder.foldLanes(Op.ADD, builder.get(lanes)) : builder.get(lanes);
    }
}
