package dev.parray;

import dev.parray.fusion.exec.Confinement;
import dev.parray.fusion.expr.Copying;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Checks the arguments of the factories, and builds their leaves. */
final class Sources {
    private Sources() {}

    static long checkLength(long length) {
        if (length < 0) {
            throw new IllegalArgumentException("length must not be negative, but is " + length);
        }
        return length;
    }

    static <R> R checkRow(@Nullable R row, int index) {
        if (row == null) {
            throw new NullPointerException("row " + index + " is null");
        }
        return row;
    }

    static long rangeLength(long from, long to) {
        return checkFits(Math.max(from, to) - from, from, to);
    }

    static long closedRangeLength(long from, long to) {
        return from > to ? 0 : checkFits(checkFits(to - from, from, to) + 1, from, to);
    }

    static long rangeLength(long from, long to, long step) {
        if (step == 0) {
            throw new IllegalArgumentException("step must not be 0, in the range from " + from + " to " + to);
        }
        if (step > 0 ? from >= to : from <= to) {
            return 0;
        }
        // The distance, and the size of the step, may need all 64 bits.
        long distance = step > 0 ? to - from : from - to;
        return checkFits(Long.divideUnsigned(distance - 1, Math.abs(step)) + 1, from, to);
    }

    private static long checkFits(long unsignedLength, long from, long to) {
        if (unsignedLength < 0) {
            throw new IllegalArgumentException(
                    "the range from " + from + " to " + to + " has more elements than a long can count");
        }
        return unsignedLength;
    }

    static Node segment(Storage storage, MemorySegment segment) {
        long size = Objects.requireNonNull(segment, "segment").byteSize();
        if (size % storage.bytes() != 0) {
            throw new IllegalArgumentException(
                    "a segment of " + size + " bytes is not a whole number of " + storage.bytes() + "-byte elements");
        }
        Confinement.noteView(segment);
        return Nodes.stored(storage, segment, 0, size / storage.bytes());
    }

    /** All of a plain Java array. */
    static Node array(Type type, Object array) {
        return Nodes.stored(Storage.arrayOf(type), array, 0, Array.getLength(array));
    }

    static Node single(@Nullable Object value) {
        return Nodes.stored(Storage.OBJECTS, new Object[] {value}, 0, 1);
    }

    /** A list's size may change, so it is read when a terminal operation runs. */
    static Node list(List<?> list) {
        return Nodes.derived(single(list), Type.OBJECT, new ListContents(list));
    }

    private record ListContents(List<?> list) implements UnaryOperator<Node>, Copying {
        @Override
        public @Nullable String temporary() {
            return isReadInPlace() ? null : "a copy of a list that is not an ArrayList";
        }

        /** Other lists may be slow to index, or may need a lock that the caller holds. */
        private boolean isReadInPlace() {
            return list.getClass() == ArrayList.class;
        }

        @Override
        public Node apply(Node holder) {
            return isReadInPlace()
                    ? PArray.indices(list.size()).mapToObj(list::get).node
                    : array(Type.OBJECT, list.toArray());
        }
    }
}
