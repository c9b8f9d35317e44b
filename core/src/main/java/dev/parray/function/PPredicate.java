package dev.parray.function;

import java.io.Serializable;
import java.util.function.Predicate;

/** A test of an object. */
@FunctionalInterface
public interface PPredicate<T> extends Predicate<T>, Serializable {}
