/** How each reduction accumulates, in IR. This fixes the order of floating-point arithmetic inside a block. */
@NullMarked
package dev.parray.fusion.fold;

import org.jspecify.annotations.NullMarked;
