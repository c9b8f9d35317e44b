package dev.parray.function;

import java.io.Serializable;

/** A function from a {@code float} to an {@code int}. */
@FunctionalInterface
public interface PFloatToIntFunction extends Serializable {
    /** Returns the result for {@code value}. */
    int applyAsInt(float value);
}
