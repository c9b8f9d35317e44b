package dev.parray.function;

import java.io.Serializable;
import java.util.function.BiFunction;

/** A function from two objects to an object. */
@FunctionalInterface
public interface PBiFunction<T, U, R> extends BiFunction<T, U, R>, Serializable {}
