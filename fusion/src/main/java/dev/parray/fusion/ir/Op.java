package dev.parray.fusion.ir;

/** What an IR value computes. Arithmetic has Java's meaning in every lane. */
public enum Op {
    /** {@link Value#bits()}; an object constant is null. */
    CONSTANT,
    /** The kernel's parameter number {@link Value#bits()}. */
    PARAMETER,
    /** Operands {@code first, stride}, both uniform: lane {@code k} holds {@code first + k * stride}. */
    RAMP,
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
    /** Operands {@code condition, ifTrue, ifFalse}. */
    SELECT,
    /** A Java cast between numbers. */
    CONVERT,
    /** The same raw bits as another type of the same width. */
    REINTERPRET,
    /** A call of the {@link Callee} in {@link Value#detail()}. */
    CALL,
    /** The length of an array, or 0 if it is null. */
    LENGTH,
    /** Operands {@code data, index}; the detail is the {@link Storage}. */
    LOAD,
    /** Operands {@code data, index, value}. */
    STORE,
    /** Whether any lane of a mask is set. */
    ANY,
    /** The number of set lanes of a mask. */
    COUNT,
    /** Folds the lanes of a vector with the {@link Op} in the detail, which must not depend on their order. */
    FOLD_LANES,
    /** Operands {@code vector, mask}: the selected lanes, moved to the front. */
    COMPRESS,
    /** Operands {@code vector, fill}: lane {@code k} takes lane {@code k - bits}, or the fill where there is none. */
    SLIDE,
    /** The last lane's value, in every lane. */
    SPREAD_LAST,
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
    ON_FAILURE
}
