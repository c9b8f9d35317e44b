package dev.parray.function;

import java.io.Serializable;
import java.util.function.Consumer;

/** An action on an object. */
@FunctionalInterface
public interface PConsumer<T> extends Consumer<T>, Serializable {}
