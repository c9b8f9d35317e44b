package dev.parray.arrow;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Copies the batches of a column to the heap, and joins them. */
final class Batches {
    private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

    private final String column;
    private final Element element;
    private final List<Object> values = new ArrayList<>();
    private final List<IntStream.Builder> offsets;
    /** For each level of lists and then for the values, how many there are so far. */
    private final int[] lengths;

    Batches(String column, Element element, int depth) {
        this.column = column;
        this.element = element;
        this.offsets = IntStream.range(0, depth)
                .mapToObj(_ -> IntStream.builder().add(0))
                .toList();
        this.lengths = new int[depth + 1];
    }

    void add(Cells batch) {
        for (int level = 0; level < offsets.size(); level++) {
            int[] bounds = batch.offsets().get(level);
            grow(level, bounds.length - 1);
            for (int row = 1; row < bounds.length; row++) {
                offsets.get(level).accept(lengths[level + 1] + bounds[row]);
            }
        }
        grow(offsets.size(), batch.values().count());
        values.add(Element.toArray(batch.values()));
    }

    private void grow(int level, long more) {
        if (lengths[level] + more >= MAX_ARRAY_LENGTH) {
            throw new IllegalArgumentException("column '" + column + "' has " + (lengths[level] + more)
                    + " elements or more, too many for a Java array; view it batch by batch");
        }
        lengths[level] += (int) more;
    }

    Cells joined() {
        return new Cells(
                element.join(values, lengths[offsets.size()]),
                offsets.stream().map(level -> level.build().toArray()).toList());
    }
}
