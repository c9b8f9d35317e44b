/**
 * IR goes in, and a loaded hidden class comes out: {@code Emitter.emit(builder, result, "scalar")} gives a
 * {@link dev.parray.fusion.jit.emit.Kernel} whose {@code run} is the built code.
 */
@NullMarked
package dev.parray.fusion.jit.emit;

import org.jspecify.annotations.NullMarked;
