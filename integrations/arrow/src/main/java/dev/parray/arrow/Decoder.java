package dev.parray.arrow;

import dev.parray.PArray;
import dev.parray.PIntArray;
import dev.parray.PNumberArray;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.complex.FixedSizeListVector;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.types.pojo.ArrowType;

/**
 * Walks one vector from its outermost lists down to its numbers. Only the slots that a row which is not null refers to
 * are looked at, since the format lets the others hold anything.
 */
final class Decoder {
    private final String column;
    private final Element element;
    private final Nulls nulls;
    private final List<int[]> offsets = new ArrayList<>();

    private Decoder(String column, Element element, Nulls nulls) {
        this.column = column;
        this.element = element;
        this.nulls = nulls;
    }

    /** The vector's type must have been checked. {@code memory} gives access to the buffer of its values. */
    static Cells decode(FieldVector vector, Element element, Nulls nulls, Function<ArrowBuf, MemorySegment> memory) {
        Decoder decoder = new Decoder(vector.getName(), element, nulls);
        FieldVector level = vector;
        Slots slots = Slots.range(0, vector.getValueCount());
        if (decoder.drops(vector)) {
            slots = slots.filter(index -> !vector.isNull(index));
        }
        while (level.getField().getType().isComplex()) {
            FieldVector child = level.getChildrenFromFields().getFirst();
            slots = decoder.descend(level, slots, child);
            level = child;
        }
        return new Cells(decoder.numbers(level, slots, memory.apply(level.getDataBuffer())), decoder.offsets);
    }

    private boolean drops(FieldVector vector) {
        return nulls instanceof Nulls.Drop && vector.getNullCount() > 0;
    }

    /** Whether any of these slots is null. Throws if so, unless the caller chose what to do. */
    private boolean hasNulls(FieldVector vector, Slots slots) {
        int first = vector.getNullCount() == 0
                ? -1
                : slots.stream().filter(vector::isNull).findFirst().orElse(-1);
        if (first >= 0 && nulls instanceof Nulls.Refuse) {
            throw new IllegalArgumentException("column '" + column + "' has a null at index " + first
                    + (offsets.isEmpty() ? "" : " of its elements at depth " + offsets.size())
                    + "; choose fillingNulls(value) or droppingNulls()");
        }
        return first >= 0;
    }

    /** Notes the offsets of these rows, and returns the slots of their elements. */
    private Slots descend(FieldVector lists, Slots rows, FieldVector child) {
        IntToLongFunction start = starts(lists, rows);
        boolean hasNullRows = hasNulls(lists, rows);
        boolean dropsElements = drops(child);
        boolean isRun = rows.isRun() && !hasNullRows && !dropsElements;
        int elements = child.getValueCount();
        int[] bounds = new int[rows.count() + 1];
        IntStream.Builder kept = IntStream.builder();
        long end = 0;
        for (int position = 0; position < rows.count(); position++) {
            int row = rows.get(position);
            int length = 0;
            if (!hasNullRows || !lists.isNull(row)) {
                long from = start.applyAsLong(row);
                long to = start.applyAsLong(row + 1);
                if (from < end || to < from || to > elements) {
                    throw corrupt("list " + row + " runs from " + from + " to " + to + " of " + elements + " elements");
                }
                end = to;
                length = isRun ? (int) (to - from) : keep((int) from, (int) to, child, dropsElements, kept);
            }
            bounds[position + 1] = bounds[position] + length;
        }
        offsets.add(bounds);
        return isRun
                ? Slots.range((int) end - bounds[rows.count()], (int) end)
                : Slots.of(kept.build().toArray());
    }

    private static int keep(int from, int to, FieldVector child, boolean dropsNulls, IntStream.Builder kept) {
        int count = 0;
        for (int index = from; index < to; index++) {
            if (!dropsNulls || !child.isNull(index)) {
                kept.accept(index);
                count++;
            }
        }
        return count;
    }

    /** Where each list starts in its child vector. */
    private IntToLongFunction starts(FieldVector lists, Slots rows) {
        if (lists instanceof FixedSizeListVector fixed) {
            long size = fixed.getListSize();
            return row -> row * size;
        }
        ArrowBuf buffer = lists.getOffsetBuffer();
        long width = lists instanceof LargeListVector ? Long.BYTES : Integer.BYTES;
        if (rows.count() > 0) {
            requireBytes(buffer.capacity(), (lists.getValueCount() + 1L) * width, "offsets");
        }
        return width == Long.BYTES ? row -> buffer.getLong(row * width) : row -> buffer.getInt(row * width);
    }

    private PNumberArray<?> numbers(FieldVector vector, Slots slots, MemorySegment buffer) {
        ArrowType type = vector.getField().getType();
        long bytes = (long) vector.getValueCount() * Element.bytes(type);
        requireBytes(buffer.byteSize(), bytes, "values");
        PNumberArray<?> all = element.read(type, buffer.asSlice(0, bytes).asReadOnly(), column);
        if (!hasNulls(vector, slots) || !(nulls instanceof Nulls.Fill(Number filler))) {
            return slots.select(all);
        }
        int[] present = IntStream.range(0, slots.count())
                .filter(position -> !vector.isNull(slots.get(position)))
                .toArray();
        PArray values =
                Slots.of(Arrays.stream(present).map(slots::get).toArray()).select(all);
        return scatter(element.replicate(slots.count(), filler), PArray.of(present), values);
    }

    @SuppressWarnings("unchecked") // Both arrays hold this decoder's type of element.
    private static <A extends PArray> PNumberArray<?> scatter(PNumberArray<A> base, PIntArray indices, PArray values) {
        return (PNumberArray<?>) base.scatter(indices, (A) values);
    }

    private void requireBytes(long capacity, long needed, String contents) {
        if (capacity < needed) {
            throw corrupt("its " + contents + " need " + needed + " bytes, but their buffer has " + capacity);
        }
    }

    private IllegalArgumentException corrupt(String fault) {
        return new IllegalArgumentException("column '" + column + "' is corrupt or partly closed: " + fault);
    }
}
