package dev.parray.function;

import java.io.Serializable;
import java.util.function.IntConsumer;

/** An action on an {@code int}. */
@FunctionalInterface
public interface PIntConsumer extends IntConsumer, Serializable {}
