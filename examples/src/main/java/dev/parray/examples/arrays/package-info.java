/** Classic programs over flat and nested arrays, one to a file. */
@NullMarked
package dev.parray.examples.arrays;

import org.jspecify.annotations.NullMarked;
