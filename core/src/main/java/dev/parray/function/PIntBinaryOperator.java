package dev.parray.function;

import java.io.Serializable;
import java.util.function.IntBinaryOperator;

/** A function from two {@code int} values to an {@code int}. */
@FunctionalInterface
public interface PIntBinaryOperator extends IntBinaryOperator, Serializable {}
