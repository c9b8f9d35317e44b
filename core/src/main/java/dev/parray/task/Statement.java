package dev.parray.task;

import java.io.Serializable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The lambda of a {@link Dataflow} statement. It is serialisable only so that the values it captures can be found in a
 * module that is closed to reflection; nothing is ever serialised, and it may capture anything.
 *
 * @param <T> the type of the result
 */
@SuppressWarnings("exports") // Users compile without the nullness annotations.
@FunctionalInterface
public interface Statement<T extends @Nullable Object> extends Supplier<T>, Serializable {}
