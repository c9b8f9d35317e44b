/** What the programs run on: files that are read, and data that is generated. */
@NullMarked
package dev.parray.examples.input;

import org.jspecify.annotations.NullMarked;
