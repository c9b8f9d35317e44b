/** Turns the loop IR into a hidden class. */
@NullMarked
package dev.parray.fusion.emit;

import org.jspecify.annotations.NullMarked;
