package dev.parray.fusion.fold;

import dev.parray.fusion.ir.Op;
import dev.parray.fusion.ir.Type;
import dev.parray.fusion.ir.Value;
import dev.parray.fusion.ir.Variable;
import dev.parray.fusion.lift.Refusal;
import dev.parray.fusion.loop.Body;
import dev.parray.fusion.loop.CountedLoop;
import dev.parray.fusion.tree.Kind;

/**
 * An exact sum with no overflow test and no widening in the loop. Beside the wrapping sum it adds up the elements' upper
 * halves, which cannot overflow within one range. The sum of the lower halves is then their difference.
 */
final class IntegerSum extends Fold {
    private final Type type;
    private final Value half;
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
    void take(Body body, CountedLoop loop, Value live) throws Refusal {
        Value element = builder.convert(body.value(stage.first()), type);
        Value term = builder.select(live, element, builder.constant(type, 0));
        builder.set(wrapped, builder.add(builder.get(wrapped), term));
        builder.set(upper, builder.add(builder.get(upper), builder.binary(Op.SHIFT_RIGHT, term, half)));
    }

    @Override
    public State close() {
        Value count = stage.kind() == Kind.COUNTED_SUM ? count() : before.count();
        Value low = total(wrapped);
        if (stage.type() == Type.INT && !vector) {
            return ofInts(count, low);
        }
        Value uppers = total(upper);
        Value lowers = builder.subtract(low, builder.binary(Op.SHIFT_LEFT, uppers, half));
        if (type == Type.INT) {
            Value shifted = builder.binary(Op.SHIFT_LEFT, builder.convert(uppers, Type.LONG), half);
            return ofInts(count, builder.add(shifted, builder.convert(lowers, Type.LONG)));
        }
        Value high = builder.binary(
                Op.SHIFT_RIGHT, builder.add(uppers, builder.binary(Op.SHIFT_RIGHT_UNSIGNED, lowers, half)), half);
        Value sum = builder.add(before.value(), low);
        Value sign = builder.of(Long.MIN_VALUE);
        Value carries = builder.less(builder.binary(Op.XOR, sum, sign), builder.binary(Op.XOR, low, sign));
        Value carry = builder.select(carries, builder.of(1L), builder.of(0L));
        return new State(count, sum, builder.add(builder.add(before.extra(), high), carry));
    }

    /** A state is taken out of its frame long before ints could overflow it. */
    private State ofInts(Value count, Value total) {
        Value sum = builder.add(before.value(), total);
        return new State(count, sum, builder.binary(Op.SHIFT_RIGHT, sum, builder.of(63)));
    }

    private Value total(Variable lanes) {
        return vector ? builder.foldLanes(Op.ADD, builder.get(lanes)) : builder.get(lanes);
    }
}
