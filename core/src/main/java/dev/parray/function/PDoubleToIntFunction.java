package dev.parray.function;

import java.io.Serializable;
import java.util.function.DoubleToIntFunction;

/** A function from a {@code double} to an {@code int}. */
@FunctionalInterface
public interface PDoubleToIntFunction extends DoubleToIntFunction, Serializable {}
