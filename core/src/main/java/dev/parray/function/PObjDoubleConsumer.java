package dev.parray.function;

import java.io.Serializable;
import java.util.function.ObjDoubleConsumer;

/** An action on an object and a {@code double}. */
@FunctionalInterface
public interface PObjDoubleConsumer<T> extends ObjDoubleConsumer<T>, Serializable {}
