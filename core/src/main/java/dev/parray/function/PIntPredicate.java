package dev.parray.function;

import java.io.Serializable;
import java.util.function.IntPredicate;

/** A test of an {@code int}. */
@FunctionalInterface
public interface PIntPredicate extends IntPredicate, Serializable {}
