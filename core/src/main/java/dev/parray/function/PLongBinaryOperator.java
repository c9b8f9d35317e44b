package dev.parray.function;

import java.io.Serializable;
import java.util.function.LongBinaryOperator;

/** A function from two {@code long} values to a {@code long}. */
@FunctionalInterface
public interface PLongBinaryOperator extends LongBinaryOperator, Serializable {}
