package dev.parray.function;

import java.io.Serializable;
import java.util.function.DoubleUnaryOperator;

/** A function from a {@code double} to a {@code double}. */
@FunctionalInterface
public interface PDoubleUnaryOperator extends DoubleUnaryOperator, Serializable {}
