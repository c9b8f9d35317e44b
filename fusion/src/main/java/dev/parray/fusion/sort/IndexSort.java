package dev.parray.fusion.sort;

import dev.parray.fusion.bulk.Column;
import dev.parray.fusion.jit.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * Finds the stable order of numbers, by moving their indices within the result. Given room, it sorts the numbers beside
 * them. Otherwise each bucket fetches its numbers by index, which is slower once they are beyond the cache.
 */
public final class IndexSort extends RadixSort {
    final int[] order;
    private final @Nullable Column sorted;

    IndexSort(Column input, @Nullable Column sorted) {
        super(input);
        this.order = new int[input.length()];
        this.sorted = sorted;
    }

    /**
     * The index of each element, in sorted order.
     *
     * @param sorted a new column that gets the elements in that order, or null
     */
    public static int[] order(Column numbers, @Nullable Column sorted) {
        IndexSort sort = new IndexSort(numbers, sorted);
        sort.sort();
        return sort.order;
    }

    @Override
    void sortAsLeaf() {
        keepOrder();
        sortLeaf(0, order.length, new LeafSort());
    }

    @Override
    void keepOrder() {
        int[] indices = order;
        spans.forEachBlock(false, (from, count) -> {
            for (int i = from; i < from + count; i++) {
                indices[i] = i;
            }
            if (sorted != null) {
                input.copy(from, count, sorted, from);
            }
        });
    }

    @Override
    int prepareSplit() {
        return 0;
    }

    @Override
    void move(int from, int count, int[] places) {
        int[] indices = order;
        for (int i = 0; i < count; i++) {
            indices[places[i]] = from + i;
        }
        if (sorted != null) {
            input.place(from, places, 0, count, sorted.array());
        }
    }

    @Override
    void sortLeaf(int from, int count, LeafSort leaves) {
        Column numbers = sorted == null ? leaves.numbers(input.type(), count) : sorted.slice(from, count);
        if (sorted == null) {
            input.pick(0, order, from, numbers);
        }
        Entries entries = leaves.entries(count, true);
        SortKeys.encode(numbers, 0, count, entries.keys());
        System.arraycopy(order, from, entries.trackedIndices(), 0, count);
        leaves.sort(entries, 0, count);
        System.arraycopy(entries.trackedIndices(), 0, order, from, count);
        if (sorted != null) {
            SortKeys.decode(entries.keys(), count, numbers, 0);
        }
    }

    @Override
    void sortLong(int from, int count) {
        Column indices = new Column(Type.INT, order, from, count);
        Column numbers = sorted == null ? input.gather(indices) : sorted.slice(from, count);
        Column inOrder = numbers.newColumn(count);
        Column ranks = Column.whole(Type.INT, order(numbers, inOrder));
        if (sorted != null) {
            inOrder.copy(0, count, numbers, 0);
        }
        indices.gather(ranks).copy(0, count, indices, 0);
    }

    @Override
    void sortCounted(long least, int[][] cursors, int[] starts) {
        split(least, 0, cursors);
    }
}
