package dev.parray.fusion.fold;

import dev.parray.fusion.ir.Block;
import dev.parray.fusion.ir.Builder;
import dev.parray.fusion.ir.Op;
import dev.parray.fusion.ir.Type;
import dev.parray.fusion.ir.Value;
import dev.parray.fusion.lift.Refusal;
import dev.parray.fusion.lift.Symbol;
import dev.parray.fusion.loop.Calls;
import dev.parray.fusion.tree.Signature;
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
        Value left = builder.get(builder.variable(builder.constant(type, 0), false));
        Value right = builder.get(builder.variable(builder.constant(type, 0), false));
        Value result = calls.value(calls.apply(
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
        Set<Value> seen = new HashSet<>(List.of(left, right));
        return type.isFloating() && isFormula(result, scratch, seen) ? Operator.InRuns.FORMULA : null;
    }

    /** Whether a value takes only a few plain operations in a block, beside those that were {@code seen}. */
    private static boolean isFormula(Value value, Block block, Set<Value> seen) {
        if (value.block() != block || !seen.add(value)) {
            return true;
        }
        return seen.size() <= LONGEST_FORMULA
                && PLAIN.contains(value.op())
                && value.operands().stream().allMatch(operand -> isFormula(operand, block, seen));
    }

    private static @Nullable Op direct(Value result, Value left, Value right) {
        return result.operands().size() == 2 && isPair(result.operand(0), result.operand(1), left, right)
                ? result.op()
                : null;
    }

    /** {@code a < b ? a : b} and its variants. */
    private static @Nullable Op choice(Value select, Value left, Value right) {
        boolean negated = select.operand(0).op() == Op.NOT;
        Value test = negated ? select.operand(0).operand(0) : select.operand(0);
        Op comparison = direct(test, left, right);
        if ((comparison != Op.LESS && comparison != Op.LESS_OR_EQUAL)
                || !isPair(select.operand(1), select.operand(2), left, right)) {
            return null;
        }
        return select.operand(negated ? 2 : 1) == test.operand(0) ? Op.MIN : Op.MAX;
    }

    private static boolean isPair(Value one, Value other, Value left, Value right) {
        return (one == left && other == right) || (one == right && other == left);
    }
}
