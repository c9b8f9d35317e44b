/**
 * Apache Arrow columns as arrays, and arrays as Arrow vectors. Start at {@link dev.parray.arrow.ArrowColumn} to read and
 * at {@link dev.parray.arrow.ArrowVectors} to write.
 */
@NullMarked
package dev.parray.arrow;

import org.jspecify.annotations.NullMarked;
