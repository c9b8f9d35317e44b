/**
 * A reduction goes in, and parts that other JVMs can run come out. A sum over 8 blocks, cut in two, is the parts 0 to 4 and
 * 4 to 8, whose totals merge to the bits of a local run.
 */
@NullMarked
package dev.parray.fusion.remote;

import org.jspecify.annotations.NullMarked;
