package dev.parray.fusion.jit.ir;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Folds arithmetic as it is written, and hands what has no fast vector instruction to a rewrite. */
final class Algebra {
    /** How far a rule looks into its operands, which bounds its time and its stack. */
    private static final int REACH = 4;

    private final Builder code;
    private final Graph graph;

    /** The dividend and the divisor of each remainder by a constant. */
    private final Map<IrValue, List<IrValue>> remainders = new HashMap<>();

    Algebra(Builder code) {
        this.code = code;
        this.graph = code.graph;
    }

    IrValue binary(Op op, IrValue left, IrValue right) {
        Type type = op.compares() ? Type.BOOLEAN : left.type();
        boolean integral = left.type().isIntegral();
        boolean divides = op == Op.DIVIDE || op == Op.REMAINDER;
        if (left.isConstant() && right.isConstant() && !(divides && integral && right.isConstant(0))) {
            return code.constant(type, Constants.binary(op, left, right));
        }
        if (op.commutes() && left.isConstant()) {
            return binary(op, right, left);
        }
        IrValue folded = op.compares() ? compare(op, left, right) : integral ? onIntegers(op, left, right) : null;
        if (folded != null) {
            return folded;
        }
        if (op == Op.DIVIDE && !integral && hasExactReciprocal(right)) {
            return code.multiply(
                    left, code.constant(type, type.bitsOf(1 / right.type().toDouble(right.bits()))));
        }
        if (divides && integral) {
            return divide(op, left, right);
        }
        if (op == Op.MULTIPLY && type == Type.LONG) {
            return Products.multiply(code, left, right);
        }
        return graph.lanewise(op, type, null, left, right);
    }

    IrValue negate(IrValue operand) {
        Type type = operand.type();
        if (type.isIntegral()) {
            return code.subtract(code.constant(type, 0), operand);
        }
        return operand.isConstant()
                ? code.constant(type, type.bitsOf(-operand.type().toDouble(operand.bits())))
                : graph.lanewise(Op.NEGATE, type, null, operand);
    }

    IrValue select(IrValue condition, IrValue ifTrue, IrValue ifFalse) {
        if (condition.isConstant() || ifTrue == ifFalse) {
            return condition.isConstant(0) ? ifFalse : ifTrue;
        }
        if (condition.op() == Op.NOT) {
            return select(condition.operand(0), ifFalse, ifTrue);
        }
        if (ifTrue.op() == Op.SELECT && ifTrue.operand(0) == condition) {
            return select(condition, ifTrue.operand(1), ifFalse);
        }
        if (ifFalse.op() == Op.SELECT && ifFalse.operand(0) == condition) {
            return select(condition, ifTrue, ifFalse.operand(2));
        }
        if (code.bitMasks != null && Graph.anyVaries(condition, ifTrue, ifFalse)) {
            return code.bitMasks.select(condition, ifTrue, ifFalse);
        }
        return graph.lanewise(Op.SELECT, ifTrue.type(), null, condition, ifTrue, ifFalse);
    }

    IrValue convert(IrValue operand, Type to) {
        Type from = operand.type();
        if (from == Type.BOOLEAN) {
            return code.select(operand, code.convert(code.of(1), to), code.constant(to, 0));
        }
        if (to == Type.BOOLEAN) {
            return code.binary(Op.NOT_EQUAL, operand, code.constant(from, 0));
        }
        if (operand.isConstant()) {
            return code.constant(to, Constants.convert(operand, to));
        }
        if (isWidened(operand)) {
            return code.convert(operand.operand(0), to);
        }
        if (isChoiceOfConstants(operand, 1)) {
            return select(operand.operand(0), convert(operand.operand(1), to), convert(operand.operand(2), to));
        }
        if (from == Type.LONG && to == Type.INT) {
            return narrow(operand);
        }
        return operand.isVarying()
                ? new Conversions(code).convert(operand, to)
                : graph.lanewise(Op.CONVERT, to, null, operand);
    }

    /** Narrows the terms of an index rather than their sum, so that the JIT sees an int counter plus a constant. */
    private IrValue narrow(IrValue wide) {
        Op op = wide.op();
        if (op == Op.RAMP) {
            return code.ramp(narrow(wide.operand(0)), narrow(wide.operand(1)));
        }
        if (wide.isConstant() || isWidened(wide)) {
            return convert(wide, Type.INT);
        }
        if (!wide.isVarying() && hasWidenedTerm(wide, REACH)) {
            return binary(op, narrow(wide.operand(0)), narrow(wide.operand(1)));
        }
        return graph.lanewise(Op.CONVERT, Type.INT, null, wide);
    }

    private @Nullable IrValue compare(Op op, IrValue left, IrValue right) {
        boolean integral = left.type().isIntegral();
        if (op == Op.LESS_OR_EQUAL && integral) {
            return code.not(code.less(/* left= */ right, /* right= */ left));
        }
        if (left == right && !left.type().isFloating()) {
            return code.of(op == Op.EQUAL);
        }
        if (right.isConstant() && isChoiceOfConstants(left, REACH)) {
            return code.select(left.operand(0), binary(op, left.operand(1), right), binary(op, left.operand(2), right));
        }
        if (left.isConstant() && isChoiceOfConstants(right, REACH)) {
            return code.select(
                    right.operand(0), binary(op, left, right.operand(1)), binary(op, left, right.operand(2)));
        }
        List<IrValue> division = op == Op.EQUAL && right.isConstant(0) ? remainders.get(left) : null;
        return division == null
                ? null
                : new IntegerDivision(code, Op.REMAINDER, division.get(0), division.get(1)).isExact();
    }

    private @Nullable IrValue onIntegers(Op op, IrValue left, IrValue right) {
        if (left == right && (op == Op.SUBTRACT || op == Op.XOR)) {
            return code.constant(left.type(), 0);
        }
        if (left == right && (op == Op.AND || op == Op.OR || op == Op.MIN || op == Op.MAX)) {
            return left;
        }
        IrValue folded = right.isConstant() ? withConstant(op, left, right.bits()) : null;
        return folded != null ? folded : onRamps(op, left, right);
    }

    private @Nullable IrValue withConstant(Op op, IrValue left, long right) {
        Type type = left.type();
        if (op.shifts()) {
            return (right & (type.bits() - 1)) == 0 ? left : null;
        }
        if (op == Op.SUBTRACT) {
            return code.binary(Op.ADD, left, -right);
        }
        if (right == 0 && (op == Op.MULTIPLY || op == Op.AND)) {
            return code.constant(type, 0);
        }
        if ((right == 0 && (op == Op.ADD || op == Op.OR || op == Op.XOR))
                || (right == 1 && op == Op.MULTIPLY)
                || (right == -1 && op == Op.AND)) {
            return left;
        }
        if ((right == 1 || right == -1) && (op == Op.DIVIDE || op == Op.REMAINDER)) {
            return code.binary(Op.MULTIPLY, left, op == Op.DIVIDE ? right : 0);
        }
        if (op == Op.MULTIPLY && right == -1) {
            return negate(left);
        }
        if (op == Op.MULTIPLY && left.isVarying() && Long.bitCount(right) == 1) {
            return code.binary(Op.SHIFT_LEFT, left, Long.numberOfTrailingZeros(right));
        }
        if (op == left.op() && op.commutes() && left.operand(1).isConstant()) {
            return binary(op, left.operand(0), code.binary(op, left.operand(1), right));
        }
        return null;
    }

    private @Nullable IrValue onRamps(Op op, IrValue left, IrValue right) {
        boolean leftRamps = left.op() == Op.RAMP;
        boolean rightRamps = right.op() == Op.RAMP;
        if (leftRamps != left.isVarying() || rightRamps != right.isVarying() || !(leftRamps || rightRamps)) {
            return null;
        }
        if (op == Op.ADD || op == Op.SUBTRACT) {
            return code.ramp(binary(op, first(left), first(right)), binary(op, stride(left), stride(right)));
        }
        if ((op == Op.MULTIPLY || op == Op.SHIFT_LEFT) && !rightRamps) {
            return code.ramp(binary(op, first(left), right), binary(op, stride(left), right));
        }
        return op == Op.MULTIPLY && !leftRamps ? onRamps(op, right, left) : null;
    }

    private IrValue divide(Op op, IrValue dividend, IrValue divisor) {
        IrValue result = Graph.anyVaries(dividend, divisor)
                ? new IntegerDivision(code, op, dividend, divisor).rewrite()
                : graph.lanewise(op, dividend.type(), null, dividend, divisor);
        if (op == Op.REMAINDER && divisor.isConstant() && !divisor.isConstant(0)) {
            remainders.put(result, List.of(dividend, divisor));
        }
        return result;
    }

    private static IrValue first(IrValue rampOrUniform) {
        return rampOrUniform.isVarying() ? rampOrUniform.operand(0) : rampOrUniform;
    }

    private IrValue stride(IrValue rampOrUniform) {
        return rampOrUniform.isVarying() ? rampOrUniform.operand(1) : code.constant(rampOrUniform.type(), 0);
    }

    /** Whether this is a conversion that lost nothing, so that converting it again is converting its operand. */
    private static boolean isWidened(IrValue value) {
        return value.op() == Op.CONVERT
                && value.type().bits() > value.operand(0).type().bits()
                && value.type().isIntegral() == value.operand(0).type().isIntegral();
    }

    private static boolean hasWidenedTerm(IrValue value, int reach) {
        Op op = value.op();
        return isWidened(value)
                || (reach > 0
                        && (op == Op.ADD || op == Op.SUBTRACT || op == Op.MULTIPLY)
                        && (hasWidenedTerm(value.operand(0), reach - 1)
                                || hasWidenedTerm(value.operand(1), reach - 1)));
    }

    private static boolean isChoiceOfConstants(IrValue value, int reach) {
        return reach > 0
                && value.op() == Op.SELECT
                && (value.operand(1).isConstant() || isChoiceOfConstants(value.operand(1), reach - 1))
                && (value.operand(2).isConstant() || isChoiceOfConstants(value.operand(2), reach - 1));
    }

    private static boolean hasExactReciprocal(IrValue divisor) {
        double magnitude = divisor.isConstant() ? Math.abs(divisor.type().toDouble(divisor.bits())) : 0;
        int exponent = Math.getExponent(magnitude);
        return Math.abs(exponent) < Float.MAX_EXPONENT && magnitude == Math.scalb(1.0, exponent);
    }
}
