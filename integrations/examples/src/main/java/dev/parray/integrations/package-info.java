/** Programs that use Arrow, DuckDB and Spark, and the benchmarks that time them. */
@NullMarked
package dev.parray.integrations;

import org.jspecify.annotations.NullMarked;
