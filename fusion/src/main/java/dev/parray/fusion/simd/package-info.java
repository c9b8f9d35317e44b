/** The only code that knows the Vector API: what this machine offers, and the bytecode of each varying value. */
@NullMarked
package dev.parray.fusion.simd;

import org.jspecify.annotations.NullMarked;
