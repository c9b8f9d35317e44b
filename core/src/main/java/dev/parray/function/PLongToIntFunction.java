package dev.parray.function;

import java.io.Serializable;
import java.util.function.LongToIntFunction;

/** A function from a {@code long} to an {@code int}. */
@FunctionalInterface
public interface PLongToIntFunction extends LongToIntFunction, Serializable {}
