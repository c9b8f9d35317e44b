/**
 * What sorts and keyed operations share. Nodes go in, and their elements come out as plain Java arrays: whole, as in
 * {@code Column.of(node)}, or a block at a time on many threads, through {@link dev.parray.fusion.bulk.Blocks}.
 */
@NullMarked
package dev.parray.fusion.bulk;

import org.jspecify.annotations.NullMarked;
