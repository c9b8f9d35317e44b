package dev.parray.function;

import java.io.Serializable;

/** A function from a {@code float} to a {@code double}. */
@FunctionalInterface
public interface PFloatToDoubleFunction extends Serializable {
    /** Returns the result for {@code value}. */
    double applyAsDouble(float value);
}
