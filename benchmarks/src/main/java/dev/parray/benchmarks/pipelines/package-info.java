/** Map, filter and reduce beside streams and hand-written Vector API loops, hot and cold. */
@NullMarked
package dev.parray.benchmarks.pipelines;

import org.jspecify.annotations.NullMarked;
