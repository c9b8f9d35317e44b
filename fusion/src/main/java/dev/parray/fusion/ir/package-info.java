/** The loop IR: typed values that are either the same in every lane or vary by lane, in structured blocks. */
@NullMarked
package dev.parray.fusion.ir;

import org.jspecify.annotations.NullMarked;
