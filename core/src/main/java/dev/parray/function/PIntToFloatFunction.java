package dev.parray.function;

import java.io.Serializable;

/** A function from an {@code int} to a {@code float}. */
@FunctionalInterface
public interface PIntToFloatFunction extends Serializable {
    /** Returns the result for {@code value}. */
    float applyAsFloat(int value);
}
