package dev.parray.function;

import java.io.Serializable;
import java.util.function.IntUnaryOperator;

/** A function from an {@code int} to an {@code int}. */
@FunctionalInterface
public interface PIntUnaryOperator extends IntUnaryOperator, Serializable {}
