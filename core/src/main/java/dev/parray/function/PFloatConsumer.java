package dev.parray.function;

import java.io.Serializable;

/** An action on a {@code float}. */
@FunctionalInterface
public interface PFloatConsumer extends Serializable {
    /** Acts on {@code value}. */
    void accept(float value);
}
