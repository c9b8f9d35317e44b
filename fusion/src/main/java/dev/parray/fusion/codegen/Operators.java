package dev.parray.fusion.codegen;

import dev.parray.fusion.jit.ir.Block;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Refusal;
import dev.parray.fusion.jit.lift.Signature;
import dev.parray.fusion.jit.lift.Symbol;
import dev.parray.fusion.reduce.Monoid;
import dev.parray.fusion.reduce.Operator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Recognises a user's operator by what it lifts to, however it was written. */
@SuppressWarnings("ReferenceEquality") // Equal IR values are one object.
public final class Operators {
    private static final Set<Op> KNOWN = EnumSet.of(Op.ADD, Op.AND, Op.OR, Op.XOR, Op.MIN, Op.MAX);

    private static final Set<Op> PLAIN = EnumSet.of(
            Op.ADD,
            Op.SUBTRACT,
            Op.MULTIPLY,
            Op.DIVIDE,
            Op.MIN,
            Op.MAX,
            Op.AND,
            Op.OR,
            Op.NOT,
            Op.SELECT,
            Op.EQUAL,
            Op.NOT_EQUAL,
            Op.LESS,
            Op.LESS_OR_EQUAL);

    /** In IR values, with the operands. A vector loop holds up to eight copies of it. */
    private static final int LONGEST_FORMULA = 10;

    private Operators() {}

    /** Lifts the operator into a block that never runs; null if it has no vector form, or if it can fail. */
    public static @Nullable Operator recognise(Builder builder, Calls calls, Symbol operator, Signature signature)
            throws Refusal {
        Type type = signature.result();
        if (type == Type.OBJECT) {
            return null;
        }
        Block scratch = builder.begin();
        IrValue left = builder.get(builder.variable(builder.constant(type, 0), false));
        IrValue right = builder.get(builder.variable(builder.constant(type, 0), false));
        IrValue result = calls.value(calls.apply(
                operator, signature, builder.of(true), new Symbol.Computed(left), new Symbol.Computed(right)));
        builder.end();
        if (scratch.hasExit()) {
            return null;
        }
        Op op = result.op() == Op.SELECT && type.isIntegral()
                ? choice(result, left, right)
                : direct(result, left, right);
        if (op != null && KNOWN.contains(op)) {
            return op == Op.ADD && type.isFloating() ? Operator.InRuns.SUM : new Monoid(op, type);
        }
        Set<IrValue> seen = new HashSet<>(List.of(left, right));
        return type.isFloating() && isFormula(result, scratch, seen) ? Operator.InRuns.FORMULA : null;
    }

    /** Whether a value takes only a few plain operations in a block, beside those that were {@code seen}. */
    private static boolean isFormula(IrValue value, Block block, Set<IrValue> seen) {
        if (value.block() != block || !seen.add(value)) {
            return true;
        }
        return seen.size() <= LONGEST_FORMULA
                && PLAIN.contains(value.op())
                && value.operands().stream().allMatch(operand -> isFormula(operand, block, seen));
    }

    private static @Nullable Op direct(IrValue result, IrValue left, IrValue right) {
        return result.operands().size() == 2 && isPair(result.operand(0), result.operand(1), left, right)
                ? result.op()
                : null;
    }

    /** {@code a < b ? a : b} and its variants. */
    private static @Nullable Op choice(IrValue select, IrValue left, IrValue right) {
        boolean negated = select.operand(0).op() == Op.NOT;
        IrValue test = negated ? select.operand(0).operand(0) : select.operand(0);
        Op comparison = direct(test, left, right);
        if ((comparison != Op.LESS && comparison != Op.LESS_OR_EQUAL)
                || !isPair(select.operand(1), select.operand(2), left, right)) {
            return null;
        }
        return select.operand(negated ? 2 : 1) == test.operand(0) ? Op.MIN : Op.MAX;
    }

    private static boolean isPair(IrValue one, IrValue other, IrValue left, IrValue right) {
        return (one == left && other == right) || (one == right && other == left);
    }
}
