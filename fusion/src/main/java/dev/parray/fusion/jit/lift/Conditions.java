package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import java.lang.classfile.Opcode;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the ints that bytecode uses for booleans and for the order of two numbers back into conditions. */
final class Conditions {
    private final Builder builder;
    private final Map<IrValue, Comparison> comparisons = new HashMap<>();
    private final Map<IrValue, IrValue> truths = new HashMap<>();

    /** An int whose sign is the order of two numbers, and which is {@code unordered} if one is NaN. */
    private record Comparison(IrValue left, IrValue right, int unordered) {}

    Conditions(Builder builder) {
        this.builder = builder;
    }

    IrValue toInt(IrValue condition) {
        IrValue number = builder.select(condition, builder.of(1), builder.of(0));
        return remember(number, condition);
    }

    /** Whether an int is not zero. */
    IrValue truth(IrValue number) {
        IrValue known = knownTruth(number);
        return known != null ? known : builder.not(builder.equal(number, builder.of(0)));
    }

    IrValue select(IrValue condition, IrValue ifTrue, IrValue ifFalse) {
        IrValue result = builder.select(condition, ifTrue, ifFalse);
        IrValue first = knownTruth(ifTrue);
        IrValue second = knownTruth(ifFalse);
        return first == null || second == null ? result : remember(result, choose(condition, first, second));
    }

    /** An AND, OR or XOR, which Java also uses on booleans. */
    IrValue bitwise(Op op, IrValue left, IrValue right) {
        IrValue first = knownTruth(left);
        IrValue second = knownTruth(right);
        return first == null || second == null
                ? builder.binary(op, left, right)
                : toInt(builder.binary(op, first, second));
    }

    /** The result of {@code lcmp} and its floating kin. */
    IrValue order(IrValue left, IrValue right, int unordered) {
        IrValue ordered = unordered > 0 ? below(left, right, false) : below(right, left, false);
        IrValue otherwise = builder.select(builder.equal(left, right), builder.of(0), builder.of(unordered));
        IrValue result = builder.select(ordered, builder.of(-unordered), otherwise);
        if (!result.isConstant()) {
            comparisons.put(result, new Comparison(left, right, unordered));
        }
        return result;
    }

    /** Whether a branch that compares one int with zero is taken. */
    IrValue test(Opcode branch, IrValue number) {
        Comparison comparison = comparisons.get(number);
        if (comparison != null) {
            return holds(branch, comparison);
        }
        return switch (branch) {
            case IFNE -> truth(number);
            case IFEQ -> builder.not(truth(number));
            default -> test(branch, number, builder.of(0));
        };
    }

    /** Whether a branch that compares two ints is taken. */
    IrValue test(Opcode branch, IrValue left, IrValue right) {
        return holds(branch, new Comparison(left, right, 1));
    }

    private IrValue holds(Opcode branch, Comparison comparison) {
        return switch (branch) {
            case IFEQ, IF_ICMPEQ -> builder.equal(comparison.left, comparison.right);
            case IFNE, IF_ICMPNE -> builder.not(builder.equal(comparison.left, comparison.right));
            case IFLT, IF_ICMPLT -> below(comparison.left, comparison.right, comparison.unordered < 0);
            case IFGE, IF_ICMPGE -> builder.not(below(comparison.left, comparison.right, comparison.unordered < 0));
            case IFGT, IF_ICMPGT -> below(comparison.right, comparison.left, comparison.unordered > 0);
            default -> builder.not(below(comparison.right, comparison.left, comparison.unordered > 0));
        };
    }

    private IrValue below(IrValue low, IrValue high, boolean orUnordered) {
        return orUnordered && low.type().isFloating()
                ? builder.not(builder.binary(Op.LESS_OR_EQUAL, high, low))
                : builder.less(low, high);
    }

    private IrValue choose(IrValue condition, IrValue ifTrue, IrValue ifFalse) {
        if (ifTrue.isConstant()) {
            return ifTrue.isConstant(1) ? builder.or(condition, ifFalse) : builder.and(builder.not(condition), ifFalse);
        }
        if (ifFalse.isConstant()) {
            return choose(builder.not(condition), ifFalse, ifTrue);
        }
        return builder.or(builder.and(condition, ifTrue), builder.and(builder.not(condition), ifFalse));
    }

    /** The condition behind an int that is known to be 0 or 1. */
    private @Nullable IrValue knownTruth(IrValue number) {
        if (number == builder.of(0) || number == builder.of(1)) {
            return builder.of(number.isConstant(1));
        }
        return truths.get(number);
    }

    private IrValue remember(IrValue number, IrValue condition) {
        if (number.op() == Op.SELECT && number.block() == condition.block()) {
            truths.putIfAbsent(number, condition);
        }
        return number;
    }
}
