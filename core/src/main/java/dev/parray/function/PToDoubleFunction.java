package dev.parray.function;

import java.io.Serializable;
import java.util.function.ToDoubleFunction;

/** A function from an object to a {@code double}. */
@FunctionalInterface
public interface PToDoubleFunction<T> extends ToDoubleFunction<T>, Serializable {}
