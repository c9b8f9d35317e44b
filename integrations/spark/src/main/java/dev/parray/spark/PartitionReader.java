package dev.parray.spark;

import dev.parray.PArray;
import dev.parray.PSequence;
import java.lang.reflect.Array;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;

/** Copies the only column of a partition into flat values and offsets. Spark's internal rows box nothing. */
final class PartitionReader {
    private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

    private final String column;
    private final ColumnType element;
    private final List<IntStream.Builder> offsets;
    /** For each level of arrays and then for the values, how many there are so far. */
    private final int[] lengths;

    private int capacity = 1024;
    private Object values;

    PartitionReader(String column, ColumnType element, int depth) {
        this.column = column;
        this.element = element;
        this.offsets = IntStream.range(0, depth)
                .mapToObj(_ -> IntStream.builder().add(0))
                .toList();
        this.lengths = new int[depth + 1];
        this.values = Array.newInstance(element.primitive, capacity);
    }

    PArray read(Iterator<InternalRow> rows) {
        rows.forEachRemaining(row -> add(row, 0, 0));
        PSequence<?> array = element.view(values, lengths[offsets.size()]);
        for (IntStream.Builder level : offsets.reversed()) {
            array = array.segmentByOffsets(level.build().toArray());
        }
        return array;
    }

    private void add(SpecializedGetters holder, int index, int level) {
        if (holder.isNullAt(index)) {
            throw new IllegalArgumentException("column '" + column + "' has a null in row " + lengths[0]
                    + " of a partition; fill or drop the nulls in Spark first");
        }
        if (lengths[level] == MAX_ARRAY_LENGTH - 1) {
            throw new IllegalArgumentException(
                    "a partition of column '" + column + "' has too many elements for a Java array; repartition it");
        }
        if (level < offsets.size()) {
            ArrayData inner = holder.getArray(index);
            for (int i = 0; i < inner.numElements(); i++) {
                add(inner, i, level + 1);
            }
            offsets.get(level).accept(lengths[level + 1]);
        } else {
            if (lengths[level] == capacity) {
                grow();
            }
            element.copy(holder, index, values, lengths[level]);
        }
        lengths[level]++;
    }

    private void grow() {
        int larger = (int) Math.min(2L * capacity, MAX_ARRAY_LENGTH);
        Object grown = Array.newInstance(element.primitive, larger);
        System.arraycopy(values, 0, grown, 0, capacity);
        values = grown;
        capacity = larger;
    }
}
