package dev.parray.fusion.jit.ir;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One instruction and its result. A <em>uniform</em> value is one scalar; a <em>varying</em> one has a lane per element
 * and becomes a vector. A {@link Builder} shares equal pure values, so they compare by identity.
 */
public final class IrValue {
    private final int id;
    private final boolean pure;
    private final Op op;
    private final Type type;
    private final boolean varying;
    private final List<IrValue> operands;
    private final long bits;
    private final @Nullable Object detail;
    private final Block block;

    IrValue(
            int id,
            boolean pure,
            Op op,
            Type type,
            boolean varying,
            List<IrValue> operands,
            long bits,
            @Nullable Object detail,
            Block block) {
        this.id = id;
        this.pure = pure;
        this.op = op;
        this.type = type;
        this.varying = varying;
        this.operands = operands;
        this.bits = bits;
        this.detail = detail;
        this.block = block;
    }

    /** The position in the order of writing, so greater than that of every operand. */
    public int id() {
        return id;
    }

    /** Whether this may be computed anywhere after its operands, or not at all. */
    public boolean isPure() {
        return pure;
    }

    public Op op() {
        return op;
    }

    public Type type() {
        return type;
    }

    public boolean isVarying() {
        return varying;
    }

    public List<IrValue> operands() {
        return operands;
    }

    /** The operands that its code reads: a ramp's first two only describe it. */
    public List<IrValue> inputs() {
        return op == Op.RAMP ? operands.subList(2, 3) : operands;
    }

    public IrValue operand(int index) {
        return operands.get(index);
    }

    /** A constant's value: integers sign-extended, booleans as 0 or 1, floats and doubles as their raw bits. */
    public long bits() {
        return bits;
    }

    /** What the {@link Op} says it carries. */
    public Object detail() {
        return Objects.requireNonNull(detail);
    }

    /** The block that computes this value, which is the outermost one that can. */
    public Block block() {
        return block;
    }

    public boolean isConstant() {
        return op == Op.CONSTANT;
    }

    public boolean isConstant(long expected) {
        return op == Op.CONSTANT && bits == expected;
    }

    /** Whether a varying value of this kind has no vector instruction, and is computed one lane at a time. */
    public boolean runsLaneByLane() {
        return switch (op) {
            case CALL, REMAINDER -> true;
            case DIVIDE -> type.isIntegral();
            case LOAD, GUARDED_LOAD, STORE -> operand(1).isVarying();
            default -> false;
        };
    }
}
