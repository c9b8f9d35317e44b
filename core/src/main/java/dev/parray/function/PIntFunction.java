package dev.parray.function;

import java.io.Serializable;
import java.util.function.IntFunction;

/** A function from an {@code int} to an object. */
@FunctionalInterface
public interface PIntFunction<R> extends IntFunction<R>, Serializable {}
