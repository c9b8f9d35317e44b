package dev.parray.function;

import java.io.Serializable;
import java.util.function.IntToLongFunction;

/** A function from an {@code int} to a {@code long}. */
@FunctionalInterface
public interface PIntToLongFunction extends IntToLongFunction, Serializable {}
