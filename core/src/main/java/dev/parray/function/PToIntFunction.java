package dev.parray.function;

import java.io.Serializable;
import java.util.function.ToIntFunction;

/** A function from an object to an {@code int}. */
@FunctionalInterface
public interface PToIntFunction<T> extends ToIntFunction<T>, Serializable {}
