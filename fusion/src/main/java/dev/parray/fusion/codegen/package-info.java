/**
 * Stages go in, and the IR of a loop comes out. {@link dev.parray.fusion.codegen.Body} writes one round, for a pass and for a
 * row alike. {@link dev.parray.fusion.codegen.Nest} takes over where a lifted lambda builds a pipeline, so
 * {@code rows.mapToDouble(row -> row.sum())} becomes a loop inside a loop, with no object for a row.
 */
@NullMarked
package dev.parray.fusion.codegen;

import org.jspecify.annotations.NullMarked;
