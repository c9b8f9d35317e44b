/** Pipelines over ragged rows, by row shape and on real sparse matrices. */
@NullMarked
package dev.parray.benchmarks.nested;

import org.jspecify.annotations.NullMarked;
