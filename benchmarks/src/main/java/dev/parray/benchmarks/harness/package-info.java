/** Runs suites of cases under JMH, each peer in its own JVM, and writes their tables. */
@NullMarked
package dev.parray.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
