/**
 * The types of the lambdas that arrays take. Each has the name of the JDK's interface after a {@code P}, and extends it
 * where it exists. They are {@link java.io.Serializable} only because that is how a library finds a lambda's bytecode:
 * nothing is serialised, so a lambda may capture anything. Pass a JDK function {@code f} as {@code f::apply}.
 */
@NullMarked
package dev.parray.function;

import org.jspecify.annotations.NullMarked;
