package dev.parray.function;

import java.io.Serializable;
import java.util.function.LongToDoubleFunction;

/** A function from a {@code long} to a {@code double}. */
@FunctionalInterface
public interface PLongToDoubleFunction extends LongToDoubleFunction, Serializable {}
