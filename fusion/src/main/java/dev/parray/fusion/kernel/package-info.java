/** The kernels of a pass, and the choice between them. */
@NullMarked
package dev.parray.fusion.kernel;

import org.jspecify.annotations.NullMarked;
