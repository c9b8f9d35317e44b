package dev.parray.function;

import java.io.Serializable;
import java.util.function.LongPredicate;

/** A test of a {@code long}. */
@FunctionalInterface
public interface PLongPredicate extends LongPredicate, Serializable {}
