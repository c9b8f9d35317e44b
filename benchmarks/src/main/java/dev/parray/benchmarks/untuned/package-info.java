/** Pipelines that the library was not tuned to, beside streams, OpenMP and oneTBB. */
@NullMarked
package dev.parray.benchmarks.untuned;

import org.jspecify.annotations.NullMarked;
