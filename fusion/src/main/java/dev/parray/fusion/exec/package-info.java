/**
 * Terminal operations. A node goes in, and its result comes out: {@code Terminals.evaluate(Reductions.of(Kind.SUM, node))}.
 * An {@link dev.parray.fusion.exec.Evaluation} stores what cannot fuse, and a {@link dev.parray.fusion.exec.PassRun} takes
 * each pass through its positions on the gang, and merges the threads' totals.
 */
@NullMarked
package dev.parray.fusion.exec;

import org.jspecify.annotations.NullMarked;
