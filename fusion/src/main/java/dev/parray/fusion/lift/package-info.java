/**
 * The lambda lifter: a partial evaluator that interprets a function's bytecode straight into the loop IR. Branches
 * become masks, calls are inlined, and whatever would throw leaves the kernel so that the real function throws it.
 */
@NullMarked
package dev.parray.fusion.lift;

import org.jspecify.annotations.NullMarked;
