/** The command line of the examples jar. */
@NullMarked
package dev.parray.examples.cli;

import org.jspecify.annotations.NullMarked;
