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
    static Cells decode(
            FieldVector vector,
            List<Step> steps,
            Element element,
            Nulls nulls,
            Function<ArrowBuf, MemorySegment> memory) {
        Decoder decoder = new Decoder(vector.getName(), element, nulls);
        List<Level> levels = Level.allOf(vector, steps);
        levels.forEach(decoder::requireAllSlots);
        Level top = levels.getFirst();
        Slots slots = Slots.range(0, top.count());
        if (decoder.drops(top)) {
            slots = slots.filter(index -> !top.isNull(index));
        }
        for (int depth = 1; depth < levels.size(); depth++) {
            slots = decoder.descend(levels.get(depth - 1), slots, levels.get(depth));
        }
        Level bottom = levels.getLast();
        return new Cells(
                decoder.numbers(bottom, slots, memory.apply(bottom.vector().getDataBuffer())), decoder.offsets);
    }

    private void requireAllSlots(Level level) {
        FieldVector field = level.vector();
        if (field.getValueCount() < level.count()) {
            throw corrupt("field '" + field.getName() + "' has " + field.getValueCount() + " values for "
                    + level.count() + " structs");
        }
    }

    private boolean drops(Level level) {
        return nulls instanceof Nulls.Drop && level.hasNulls();
    }

    /** Whether any of these slots is null. Throws if so, unless the caller chose what to do. */
    private boolean hasNulls(Level level, Slots slots) {
        int first = level.hasNulls()
                ? slots.stream().filter(level::isNull).findFirst().orElse(-1)
                : -1;
        if (first >= 0 && nulls instanceof Nulls.Refuse) {
            throw new IllegalArgumentException("column '" + column + "' has a null at index " + first
                    + (offsets.isEmpty() ? "" : " of its elements at depth " + offsets.size())
                    + "; choose fillingNulls(value) or droppingNulls()");
        }
        return first >= 0;
    }

    /** Notes the offsets of these rows, and returns the slots of their elements. */
    private Slots descend(Level lists, Slots rows, Level child) {
        IntToLongFunction start = starts(lists.vector(), rows);
        boolean hasNullRows = hasNulls(lists, rows);
        boolean dropsElements = drops(child);
        boolean isRun = rows.isRun() && !hasNullRows && !dropsElements;
        int elements = child.count();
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

    private static int keep(int from, int to, Level child, boolean dropsNulls, IntStream.Builder kept) {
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

    private PNumberArray<?> numbers(Level level, Slots slots, MemorySegment buffer) {
        ArrowType type = level.vector().getField().getType();
        long bytes = (long) level.count() * Element.bytes(type);
        requireBytes(buffer.byteSize(), bytes, "values");
        PNumberArray<?> all = element.read(type, buffer.asSlice(0, bytes).asReadOnly(), column);
        if (!hasNulls(level, slots) || !(nulls instanceof Nulls.Fill(Number filler))) {
            return slots.select(all);
        }
        int[] present = IntStream.range(0, slots.count())
                .filter(position -> !level.isNull(slots.get(position)))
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
