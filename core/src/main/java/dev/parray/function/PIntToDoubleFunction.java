package dev.parray.function;

import java.io.Serializable;
import java.util.function.IntToDoubleFunction;

/** A function from an {@code int} to a {@code double}. */
@FunctionalInterface
public interface PIntToDoubleFunction extends IntToDoubleFunction, Serializable {}
