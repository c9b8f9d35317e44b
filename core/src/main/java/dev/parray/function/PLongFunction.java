package dev.parray.function;

import java.io.Serializable;
import java.util.function.LongFunction;

/** A function from a {@code long} to an object. */
@FunctionalInterface
public interface PLongFunction<R> extends LongFunction<R>, Serializable {}
