package dev.parray.function;

import java.io.Serializable;

/** A function from two {@code float} values to a {@code float}. */
@FunctionalInterface
public interface PFloatBinaryOperator extends Serializable {
    /** Returns the result for the two operands. */
    float applyAsFloat(float left, float right);
}
