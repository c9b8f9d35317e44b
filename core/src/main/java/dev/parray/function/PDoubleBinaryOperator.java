package dev.parray.function;

import java.io.Serializable;
import java.util.function.DoubleBinaryOperator;

/** A function from two {@code double} values to a {@code double}. */
@FunctionalInterface
public interface PDoubleBinaryOperator extends DoubleBinaryOperator, Serializable {}
