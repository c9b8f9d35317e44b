/** Evaluates trees: stores what cannot fuse, and runs each pass on the caller or on the gang. */
@NullMarked
package dev.parray.run;

import org.jspecify.annotations.NullMarked;
