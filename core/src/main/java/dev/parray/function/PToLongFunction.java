package dev.parray.function;

import java.io.Serializable;
import java.util.function.ToLongFunction;

/** A function from an object to a {@code long}. */
@FunctionalInterface
public interface PToLongFunction<T> extends ToLongFunction<T>, Serializable {}
