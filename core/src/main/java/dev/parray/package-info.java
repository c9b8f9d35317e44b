/** Flat and nested data-parallel arrays. Start at {@link dev.parray.PArray}. */
@NullMarked
package dev.parray;

import org.jspecify.annotations.NullMarked;
