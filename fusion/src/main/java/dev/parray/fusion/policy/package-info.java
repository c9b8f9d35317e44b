/**
 * Decisions that rest on time. Measurements go in, and choices come out: whether to share a pass, and which kernel to run.
 * Nothing here runs user code or changes a result.
 */
@NullMarked
package dev.parray.fusion.policy;

import org.jspecify.annotations.NullMarked;
