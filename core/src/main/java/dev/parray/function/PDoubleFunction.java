package dev.parray.function;

import java.io.Serializable;
import java.util.function.DoubleFunction;

/** A function from a {@code double} to an object. */
@FunctionalInterface
public interface PDoubleFunction<R> extends DoubleFunction<R>, Serializable {}
