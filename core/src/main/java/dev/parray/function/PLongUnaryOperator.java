package dev.parray.function;

import java.io.Serializable;
import java.util.function.LongUnaryOperator;

/** A function from a {@code long} to a {@code long}. */
@FunctionalInterface
public interface PLongUnaryOperator extends LongUnaryOperator, Serializable {}
