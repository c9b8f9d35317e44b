package dev.parray.fusion.sort;

import dev.parray.fusion.bulk.Column;
import dev.parray.fusion.bulk.Parallel;
import java.util.Arrays;

/** Sorts numbers into a target. It needs no other array of their length, unless the input is the target itself. */
final class ValueSort extends RadixSort {
    private final Column target;

    /** Where the buckets are. */
    private Column buckets;

    ValueSort(Column input, Column target) {
        super(input);
        this.target = target;
        this.buckets = input;
    }

    @Override
    void sortAsLeaf() {
        sortLeaf(0, input.length(), new LeafSort());
    }

    @Override
    void keepOrder() {
        if (!isInPlace()) {
            spans.forEachBlock(false, (from, count) -> input.copy(from, count, target, from));
        }
    }

    @Override
    int prepareSplit() {
        buckets = isInPlace() ? input.newColumn(input.length()) : target;
        return buckets.start();
    }

    @Override
    void move(int from, int count, int[] places) {
        input.place(from, places, 0, count, buckets.array());
    }

    @Override
    void sortLeaf(int from, int count, LeafSort leaves) {
        Entries entries = leaves.entries(count, false);
        SortKeys.encode(buckets, from, count, entries.keys());
        leaves.sort(entries, 0, count);
        SortKeys.decode(entries.keys(), count, target, from);
    }

    @Override
    void sortLong(int from, int count) {
        new ValueSort(buckets.slice(from, count), target.slice(from, count)).sort();
    }

    /** The counts are all there is to know. */
    @Override
    void sortCounted(long least, int[][] cursors, int[] starts) {
        Parallel.run(
                spans.count(),
                () -> new long[Parallel.BLOCK],
                (keys, span) -> spans.forEachBlock(span, (from, count) -> {
                    int found = Arrays.binarySearch(starts, from);
                    int bucket = found >= 0 ? found : -found - 2;
                    for (int rank = from; rank < from + count; bucket++) {
                        int end = Math.min(starts[bucket + 1], from + count);
                        Arrays.fill(keys, rank - from, end - from, least + bucket);
                        rank = end;
                    }
                    SortKeys.decode(keys, count, target, from);
                }));
    }

    /** Whether the buckets needed an array of their own. */
    @SuppressWarnings("ReferenceEquality")
    boolean tookRoom() {
        return buckets != input && buckets != target;
    }

    @SuppressWarnings("ReferenceEquality") // Aliasing is a matter of identity.
    private boolean isInPlace() {
        return input.array() == target.array();
    }
}
