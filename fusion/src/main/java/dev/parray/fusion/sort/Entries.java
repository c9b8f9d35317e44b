package dev.parray.fusion.sort;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sort keys, and beside each the index that it came from, if indices are tracked. */
final class Entries {
    private final long[] keys;
    private final int @Nullable [] indices;

    private Entries(long[] keys, int @Nullable [] indices) {
        this.keys = keys;
        this.indices = indices;
    }

    static Entries allocate(int length, boolean tracksIndices) {
        return new Entries(new long[length], tracksIndices ? new int[length] : null);
    }

    long[] keys() {
        return keys;
    }

    int @Nullable [] indices() {
        return indices;
    }

    int[] trackedIndices() {
        return Objects.requireNonNull(indices);
    }

    /**
     * Counts two digits: the bits of {@code key - least} from {@code shift} up, and those above them. The tables have
     * one length, a power of two.
     */
    void count(int from, int to, long least, int shift, int[] low, int[] high) {
        long[] source = keys;
        int bits = Integer.numberOfTrailingZeros(low.length);
        for (int i = from; i < to; i++) {
            int digits = (int) ((source[i] - least) >>> shift);
            low[digits & (low.length - 1)]++;
            high[(digits >>> bits) & (high.length - 1)]++;
        }
    }

    /** Moves each entry to the cursor of its digit. */
    void move(int from, int to, long least, int shift, int[] cursors, Entries target) {
        long[] source = keys;
        long[] targetKeys = target.keys;
        int mask = cursors.length - 1;
        if (indices == null) {
            for (int i = from; i < to; i++) {
                long key = source[i];
                targetKeys[cursors[(int) ((key - least) >>> shift) & mask]++] = key;
            }
            return;
        }
        int[] sourceIndices = indices;
        int[] targetIndices = target.trackedIndices();
        for (int i = from; i < to; i++) {
            long key = source[i];
            int place = cursors[(int) ((key - least) >>> shift) & mask]++;
            targetKeys[place] = key;
            targetIndices[place] = sourceIndices[i];
        }
    }

    void insertionSort(int from, int to) {
        for (int next = from + 1; next < to; next++) {
            long key = keys[next];
            int index = indices == null ? 0 : indices[next];
            int place = next;
            for (; place > from && keys[place - 1] > key; place--) {
                keys[place] = keys[place - 1];
                if (indices != null) {
                    indices[place] = indices[place - 1];
                }
            }
            keys[place] = key;
            if (indices != null) {
                indices[place] = index;
            }
        }
    }
}
