/** Sorting, grouping and the other operations that store their result, as plain parallel Java on the gang. */
@NullMarked
package dev.parray.algorithm;

import org.jspecify.annotations.NullMarked;
