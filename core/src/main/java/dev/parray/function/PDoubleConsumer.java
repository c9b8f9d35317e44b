package dev.parray.function;

import java.io.Serializable;
import java.util.function.DoubleConsumer;

/** An action on a {@code double}. */
@FunctionalInterface
public interface PDoubleConsumer extends DoubleConsumer, Serializable {}
