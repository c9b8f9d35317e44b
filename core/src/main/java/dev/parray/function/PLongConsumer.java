package dev.parray.function;

import java.io.Serializable;
import java.util.function.LongConsumer;

/** An action on a {@code long}. */
@FunctionalInterface
public interface PLongConsumer extends LongConsumer, Serializable {}
