package dev.parray.function;

import java.io.Serializable;
import java.util.function.ObjLongConsumer;

/** An action on an object and a {@code long}. */
@FunctionalInterface
public interface PObjLongConsumer<T> extends ObjLongConsumer<T>, Serializable {}
