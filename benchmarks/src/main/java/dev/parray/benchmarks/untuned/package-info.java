/** Pipelines that played no part in the design, beside streams, OpenMP and oneTBB. */
@NullMarked
package dev.parray.benchmarks.untuned;

import org.jspecify.annotations.NullMarked;
