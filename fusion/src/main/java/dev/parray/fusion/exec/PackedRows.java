package dev.parray.fusion.exec;

import dev.parray.fusion.expr.Node;

/** Rows side by side in one stored node: row {@code r} is from {@code offsets[r]} up to {@code offsets[r + 1]}. */
@SuppressWarnings("ArrayRecordComponent") // It only carries a fresh array to its one owner.
public record PackedRows(Node data, long[] offsets) {}
