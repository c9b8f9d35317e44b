package dev.parray.function;

import java.io.Serializable;

/** A function from an object to a {@code float}. */
@FunctionalInterface
public interface PToFloatFunction<T> extends Serializable {
    /** Returns the result for {@code value}. */
    float applyAsFloat(T value);
}
