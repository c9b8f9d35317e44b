package dev.parray.arrow;

import dev.parray.PArray;
import dev.parray.PNumberArray;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The indices of a vector that belong to a column, in order: one run, unless nulls have made gaps. */
final class Slots {
    private final int start;
    private final int count;
    private final int @Nullable [] listed;

    private Slots(int start, int count, int @Nullable [] listed) {
        this.start = start;
        this.count = count;
        this.listed = listed;
    }

    static Slots range(int from, int to) {
        return new Slots(from, to - from, null);
    }

    /** The indices, which must ascend. */
    static Slots of(int[] indices) {
        int first = indices.length == 0 ? 0 : indices[0];
        boolean isRun = indices.length == 0 || indices[indices.length - 1] - first == indices.length - 1;
        return new Slots(first, indices.length, isRun ? null : indices);
    }

    int count() {
        return count;
    }

    int get(int position) {
        return listed == null ? start + position : listed[position];
    }

    boolean isRun() {
        return listed == null;
    }

    IntStream stream() {
        return listed == null ? IntStream.range(start, start + count) : Arrays.stream(listed);
    }

    Slots filter(IntPredicate keeps) {
        return of(stream().filter(keeps).toArray());
    }

    /** A lazy view of the values in these slots. */
    PNumberArray<?> select(PNumberArray<?> values) {
        return (PNumberArray<?>)
                (listed == null ? values.slice(start, (long) start + count) : values.gather(PArray.of(listed)));
    }
}
