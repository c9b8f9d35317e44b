/** Tasks and dataflow beside ForkJoinPool and CompletableFuture. */
@NullMarked
package dev.parray.benchmarks.tasks;

import org.jspecify.annotations.NullMarked;
