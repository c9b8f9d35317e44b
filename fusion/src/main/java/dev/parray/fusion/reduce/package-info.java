/**
 * The reductions and the other ends of a pass, each a {@link dev.parray.fusion.reduce.Reduction}. Elements go in, and a total
 * comes out. One class says how its state accumulates, in IR, and how the totals of two ranges merge.
 *
 * <p>For the minimum of {@code [3, 1 | 2]}, each range accumulates to a total of a count and a value, (2, 1) and (1, 2), and
 * those merge to (3, 1). This package fixes the order of floating arithmetic inside a block.
 */
@NullMarked
package dev.parray.fusion.reduce;

import org.jspecify.annotations.NullMarked;
