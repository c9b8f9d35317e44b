package dev.parray.fusion.jit.ir;

/** What an IR value computes. Arithmetic has Java's meaning in every lane. */
public enum Op {
    /** {@link IrValue#bits()}; an object constant is null. */
    CONSTANT,
    /** The kernel's parameter number {@link IrValue#bits()}. */
    PARAMETER,
    /** Lane {@code k} holds {@code k}. */
    LANE_INDEX,
    /** Operands {@code first, stride, lanes}: the last, whose lane {@code k} is known to be {@code first + k * stride}. */
    RAMP,
    /** The uniform operand in every lane. */
    BROADCAST,
    ADD,
    SUBTRACT,
    MULTIPLY,
    /** For integers the divisor must not be zero in any lane. */
    DIVIDE,
    REMAINDER,
    NEGATE,
    MIN,
    MAX,
    /** On integers and on booleans, like {@link #OR} and {@link #XOR}. */
    AND,
    OR,
    XOR,
    NOT,
    /** The count is an int, masked as Java does. */
    SHIFT_LEFT,
    SHIFT_RIGHT,
    SHIFT_RIGHT_UNSIGNED,
    /** Also compares uniform objects, by identity. */
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_OR_EQUAL,
    /** {@link #LESS} on integers read as unsigned. */
    BELOW,
    /** Operands {@code condition, ifTrue, ifFalse}. */
    SELECT,
    /** A Java cast between numbers. */
    CONVERT,
    /** The same raw bits as another type of the same width. */
    REINTERPRET,
    /** A call of the {@link Callee} in {@link IrValue#detail()}. */
    CALL,
    /** The vector instruction that the {@link Intrinsic} in the detail names. */
    INTRINSIC,
    /** The number of elements in an array or segment, or 0 if it is null. */
    LENGTH,
    /**
     * Operands {@code data, index}; the detail is the {@link Storage}. A varying load at a uniform index reads
     * neighbouring elements.
     */
    LOAD,
    /** Operands {@code data, index, guard}: a {@link #LOAD} if the uniform guard holds, and otherwise zero. */
    GUARDED_LOAD,
    /** Operands {@code data, index, value}, indexed like a {@link #LOAD}. */
    STORE,
    /** Whether any lane of a mask is set. */
    ANY,
    /** The number of set lanes of a mask. */
    COUNT,
    /** Folds the lanes of a vector with the {@link Op} in the detail, which must not depend on their order. */
    FOLD_LANES,
    /** Operands {@code vector, mask}: the selected lanes, moved to the front. */
    COMPRESS,
    /** Operands {@code vector, indices}, of one integer type: each lane takes the lane that its index names. */
    PERMUTE,
    /** Lane number {@link IrValue#bits()} of a vector. */
    LANE,
    /** Reads the {@link Variable} in the detail. */
    GET,
    SET,
    /** Runs the {@link Block} in the detail if the uniform operand is true. */
    WHEN,
    /** Repeats the {@link Block} in the detail until an {@link #EXIT} leaves it. */
    LOOP,
    /** Leaves the loop whose body is the detail, if the uniform operand is true. */
    EXIT,
    /** The detail is two blocks: a body, and what runs before anything thrown in it goes on its way. */
    ON_FAILURE;

    public boolean compares() {
        return this == EQUAL || this == NOT_EQUAL || this == LESS || this == LESS_OR_EQUAL || this == BELOW;
    }

    public boolean shifts() {
        return this == SHIFT_LEFT || this == SHIFT_RIGHT || this == SHIFT_RIGHT_UNSIGNED;
    }

    boolean commutes() {
        return this == ADD || this == MULTIPLY || this == AND || this == OR || this == XOR || this == EQUAL;
    }
}
