/** Deterministic task parallelism, on the same gang as the arrays: parallel blocks, a parallel if, and dataflow. */
@NullMarked
package dev.parray.task;

import org.jspecify.annotations.NullMarked;
