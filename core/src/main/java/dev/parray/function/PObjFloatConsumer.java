package dev.parray.function;

import java.io.Serializable;

/** An action on an object and a {@code float}. */
@FunctionalInterface
public interface PObjFloatConsumer<T> extends Serializable {
    /** Acts on {@code target} and {@code value}. */
    void accept(T target, float value);
}
