/**
 * PArray on Apache Spark: {@link dev.parray.spark.PSpark} spreads a reduction over a cluster, and {@link
 * dev.parray.spark.SparkColumn} runs a function over data that is already there.
 */
@NullMarked
package dev.parray.spark;

import org.jspecify.annotations.NullMarked;
