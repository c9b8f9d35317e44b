/** Forty lambdas of the kind that people write, each run by PArray and by a parallel stream. */
@NullMarked
package dev.parray.benchmarks.lambda;

import org.jspecify.annotations.NullMarked;
