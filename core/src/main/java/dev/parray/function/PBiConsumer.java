package dev.parray.function;

import java.io.Serializable;
import java.util.function.BiConsumer;

/** An action on two objects. */
@FunctionalInterface
public interface PBiConsumer<T, U> extends BiConsumer<T, U>, Serializable {}
