package dev.parray.function;

import java.io.Serializable;

/** A test of a {@code float}. */
@FunctionalInterface
public interface PFloatPredicate extends Serializable {
    /** Returns whether {@code value} passes. */
    boolean test(float value);
}
