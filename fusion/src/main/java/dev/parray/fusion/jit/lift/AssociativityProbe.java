package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.ir.Block;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.Callee;
import dev.parray.fusion.jit.ir.Evaluator;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Type;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;

/**
 * Looks for three numbers that an operator combines differently when bracketed the other way. It tries the operator's
 * IR and never the operator, so that nothing can throw, hang or be counted.
 *
 * <p>The numbers are a few fixed ones, and those near the constants in the operator. Whatever it reads
 * from captures, fields or arrays is drawn from the same numbers, so the verdict holds for all their values.
 */
final class AssociativityProbe implements Evaluator.Inputs {
    /** The parameters that hold the operands. Those after them stand for captures. */
    static final int LEFT = 1;

    static final int RIGHT = 2;

    private static final double[] FIXED = {0, 1, 2, 3, 5, 7, 12, 0.5, 1000, -1, -2, -7, -0.25, -1000};
    /** For integers, unless they are reduced by a modulus, before which these would overflow. */
    private static final double[] LARGE = {30_011, -1_000_003, 1_000_000_007, -1e13 - 37, 1e18};

    private static final int TRIALS = 600;
    private static final int ARRAY_LENGTH = 16;

    /** Rounding alone moves a short formula such as {@code a * b} by fewer units in the last place. */
    private static final int ROUNDING_ULPS = 8;

    private final Type type;
    private final Evaluator evaluator;

    /** For each value that is drawn, its rank among them. */
    private final Map<IrValue, Integer> drawn = new HashMap<>();

    private final double[] numbers;
    private int trial;
    private long left;
    private long right;

    AssociativityProbe(Builder builder, Block body, IrValue result) {
        this.type = result.type();
        this.evaluator = new Evaluator(builder, body, result);
        Set<Double> found = new TreeSet<>();
        for (double number : FIXED) {
            found.add(number);
        }
        boolean isModular = false;
        for (IrValue value : builder.liveValues(result)) {
            if (isDrawn(value)) {
                drawn.put(value, drawn.size());
            }
            addThresholds(value, found);
            isModular |= value.op() == Op.REMAINDER;
        }
        for (int i = 0; type.isIntegral() && !isModular && i < LARGE.length; i++) {
            found.add(LARGE[i]);
        }
        this.numbers = new double[found.size()];
        int next = 0;
        for (double number : found) {
            numbers[next++] = number;
        }
    }

    boolean findsCounterexample() {
        for (trial = 0; trial < TRIALS; trial++) {
            long a = draw(type, -1);
            long b = draw(type, -2);
            long c = draw(type, -3);
            OptionalLong ab = apply(a, b);
            OptionalLong bc = apply(b, c);
            if (ab.isEmpty() || bc.isEmpty()) {
                continue;
            }
            OptionalLong fromLeft = apply(ab.getAsLong(), c);
            OptionalLong fromRight = apply(a, bc.getAsLong());
            if (fromLeft.isPresent()
                    && fromRight.isPresent()
                    && differ(fromLeft.getAsLong(), fromRight.getAsLong(), a, b, c, ab.getAsLong(), bc.getAsLong())) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean supplies(IrValue value) {
        return drawn.containsKey(value) || value.op() == Op.PARAMETER || value.op() == Op.LENGTH;
    }

    @Override
    public long bitsOf(IrValue value, long[] operands) {
        Integer rank = drawn.get(value);
        if (rank == null) {
            return value.op() == Op.LENGTH ? ARRAY_LENGTH : value.bits() == LEFT ? left : right;
        }
        // Two loads of one element must agree.
        boolean loads = value.op() == Op.LOAD || value.op() == Op.GUARDED_LOAD;
        return draw(value.type(), loads ? mix(operands[0]) + operands[1] : rank);
    }

    private static boolean isDrawn(IrValue value) {
        return switch (value.op()) {
            case PARAMETER -> value.bits() > RIGHT;
            case LOAD, GUARDED_LOAD -> true;
            case CALL -> ((Callee) value.detail()).owner() == Values.class;
            // A captured float or double is read as its bits.
            case REINTERPRET -> {
                IrValue word = value.operand(0);
                IrValue read = word.op() == Op.CONVERT ? word.operand(0) : word;
                yield read.op() == Op.CALL && isDrawn(read);
            }
            default -> false;
        };
    }

    private static void addThresholds(IrValue value, Set<Double> numbers) {
        Op op = value.op();
        boolean shifts = (op == Op.ADD || op == Op.SUBTRACT) && value.type().isIntegral();
        if (!op.compares() && op != Op.MIN && op != Op.MAX && op != Op.REMAINDER && !shifts) {
            return;
        }
        // Java tests for NaN by comparing a number with itself.
        if (op.compares()
                && value.operand(0).equals(value.operand(1))
                && value.operand(0).type().isFloating()) {
            numbers.add(Double.NaN);
        }
        for (IrValue operand : value.operands()) {
            if (operand.isConstant() && operand.type().bits() > 0) {
                double at = operand.type().toDouble(operand.bits());
                // A multiple of a modulus would only overflow.
                double beyond = op == Op.REMAINDER || shifts ? at : 4 * at;
                Collections.addAll(numbers, at, at - 1, at + 1, beyond, Double.isFinite(at) ? -at : at);
            }
        }
    }

    private OptionalLong apply(long one, long other) {
        left = one;
        right = other;
        return evaluator.run(this);
    }

    /** {@code parts} holds the three operands, and then the results for the two pairs. */
    private boolean differ(long fromLeft, long fromRight, long... parts) {
        if (!type.isFloating()) {
            return fromLeft != fromRight;
        }
        double one = type.toDouble(fromLeft);
        double other = type.toDouble(fromRight);
        double largest = Math.max(Math.abs(one), Math.abs(other));
        boolean operandsAreFinite = true;
        for (int i = 0; i < parts.length; i++) {
            double part = type.toDouble(parts[i]);
            if (Double.isFinite(part)) {
                largest = Math.max(largest, Math.abs(part));
            } else if (i < 3) {
                operandsAreFinite = false;
            } else if (operandsAreFinite) {
                // An overflow or a division by zero in one order says nothing of the formula.
                return false;
            }
        }
        if (!Double.isFinite(one) || !Double.isFinite(other)) {
            return !operandsAreFinite && Double.compare(one, other) != 0;
        }
        double ulp = type == Type.FLOAT ? Math.ulp((float) largest) : Math.ulp(largest);
        return Math.abs(one - other) > ROUNDING_ULPS * ulp;
    }

    private long draw(Type wanted, long which) {
        long random = mix(mix(trial) + which);
        return switch (wanted) {
            case OBJECT -> mix(which) | 1;
            case BOOLEAN -> random & 1;
            default -> wanted.bitsOf(numbers[Math.floorMod(random, numbers.length)]);
        };
    }

    private static long mix(long seed) {
        return new SplittableRandom(seed).nextLong();
    }
}
