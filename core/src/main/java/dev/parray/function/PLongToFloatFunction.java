package dev.parray.function;

import java.io.Serializable;

/** A function from a {@code long} to a {@code float}. */
@FunctionalInterface
public interface PLongToFloatFunction extends Serializable {
    /** Returns the result for {@code value}. */
    float applyAsFloat(long value);
}
