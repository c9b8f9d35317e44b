package dev.parray.function;

import java.io.Serializable;
import java.util.function.DoubleToLongFunction;

/** A function from a {@code double} to a {@code long}. */
@FunctionalInterface
public interface PDoubleToLongFunction extends DoubleToLongFunction, Serializable {}
