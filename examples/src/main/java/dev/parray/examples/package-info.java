/** The demo. */
@NullMarked
package dev.parray.examples;

import org.jspecify.annotations.NullMarked;
