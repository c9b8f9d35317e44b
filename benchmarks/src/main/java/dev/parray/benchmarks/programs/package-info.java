/** The example programs, beside plain loops and parallel streams. */
@NullMarked
package dev.parray.benchmarks.programs;

import org.jspecify.annotations.NullMarked;
