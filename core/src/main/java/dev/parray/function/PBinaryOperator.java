package dev.parray.function;

import java.io.Serializable;
import java.util.function.BinaryOperator;

/** A function from two objects of one type to a third. */
@FunctionalInterface
public interface PBinaryOperator<T> extends BinaryOperator<T>, Serializable {}
