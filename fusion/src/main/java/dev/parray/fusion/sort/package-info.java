/**
 * A node goes in, and a Java array comes out, of its elements or their indices in order: {@code Sorting.sortedIndices} of
 * {@code [30, 10, 20]} is {@code [1, 2, 0]}. Numbers go through a radix sort, and objects through a merge sort.
 */
@NullMarked
package dev.parray.fusion.sort;

import org.jspecify.annotations.NullMarked;
