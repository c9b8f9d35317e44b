/**
 * Nodes go in, and the text of their plan comes out, such as {@code pass 1 over 1000 positions: range -> map -> sum}. A
 * {@link dev.parray.fusion.explain.DryRun} is a real evaluation that notes its passes and does not run them. A
 * {@link dev.parray.fusion.explain.Journal} takes those notes, and can also take them of work that does run.
 */
@NullMarked
package dev.parray.fusion.explain;

import org.jspecify.annotations.NullMarked;
