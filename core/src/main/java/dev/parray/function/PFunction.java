package dev.parray.function;

import java.io.Serializable;
import java.util.function.Function;

/** A function from an object to an object. */
@FunctionalInterface
public interface PFunction<T, R> extends Function<T, R>, Serializable {}
