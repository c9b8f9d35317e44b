package dev.parray.function;

import java.io.Serializable;

/** A function from a {@code float} to a {@code float}. */
@FunctionalInterface
public interface PFloatUnaryOperator extends Serializable {
    /** Returns the result for {@code value}. */
    float applyAsFloat(float value);
}
