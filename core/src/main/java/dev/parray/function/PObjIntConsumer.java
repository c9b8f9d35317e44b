package dev.parray.function;

import java.io.Serializable;
import java.util.function.ObjIntConsumer;

/** An action on an object and an {@code int}. */
@FunctionalInterface
public interface PObjIntConsumer<T> extends ObjIntConsumer<T>, Serializable {}
