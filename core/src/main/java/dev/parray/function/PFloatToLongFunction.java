package dev.parray.function;

import java.io.Serializable;

/** A function from a {@code float} to a {@code long}. */
@FunctionalInterface
public interface PFloatToLongFunction extends Serializable {
    /** Returns the result for {@code value}. */
    long applyAsLong(float value);
}
