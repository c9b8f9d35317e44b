/** Decides, once per shape, what must be stored and which stages fuse into one loop. */
@NullMarked
package dev.parray.fusion.plan;

import org.jspecify.annotations.NullMarked;
