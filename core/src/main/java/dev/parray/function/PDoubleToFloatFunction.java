package dev.parray.function;

import java.io.Serializable;

/** A function from a {@code double} to a {@code float}. */
@FunctionalInterface
public interface PDoubleToFloatFunction extends Serializable {
    /** Returns the result for {@code value}. */
    float applyAsFloat(double value);
}
