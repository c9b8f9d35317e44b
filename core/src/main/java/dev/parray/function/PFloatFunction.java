package dev.parray.function;

import java.io.Serializable;

/** A function from a {@code float} to an object. */
@FunctionalInterface
public interface PFloatFunction<R> extends Serializable {
    /** Returns the result for {@code value}. */
    R apply(float value);
}
