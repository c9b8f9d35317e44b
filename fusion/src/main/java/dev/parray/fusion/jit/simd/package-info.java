/**
 * The only package that names the Vector API. A varying IR value goes in, and the bytecode of its calls comes out: an
 * {@code ADD} of doubles becomes {@code DoubleVector.lanewise(ADD, other)}. {@link dev.parray.fusion.jit.simd.Machine} says
 * what this JVM offers.
 */
@NullMarked
package dev.parray.fusion.jit.simd;

import org.jspecify.annotations.NullMarked;
