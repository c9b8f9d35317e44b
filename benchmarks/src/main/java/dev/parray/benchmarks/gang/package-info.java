/** What sharing work costs: the hand-off, the sizes at which it pays, and many callers at once. */
@NullMarked
package dev.parray.benchmarks.gang;

import org.jspecify.annotations.NullMarked;
