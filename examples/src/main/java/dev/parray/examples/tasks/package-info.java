/** Recursion, dataflow and the classic parallel patterns. */
@NullMarked
package dev.parray.examples.tasks;

import org.jspecify.annotations.NullMarked;
