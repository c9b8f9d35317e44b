package dev.parray.function;

import java.io.Serializable;
import java.util.function.DoublePredicate;

/** A test of a {@code double}. */
@FunctionalInterface
public interface PDoublePredicate extends DoublePredicate, Serializable {}
