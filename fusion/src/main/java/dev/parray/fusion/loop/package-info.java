/** Lowers the stages of a loop to IR, once for the scalar and the vector form. */
@NullMarked
package dev.parray.fusion.loop;

import org.jspecify.annotations.NullMarked;
