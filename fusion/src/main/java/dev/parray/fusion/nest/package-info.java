/** Turns the pipelines inside a lambda into inner loops. */
@NullMarked
package dev.parray.fusion.nest;

import org.jspecify.annotations.NullMarked;
