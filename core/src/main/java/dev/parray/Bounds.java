package dev.parray;

import dev.parray.fusion.expr.Node;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import java.io.Serializable;

/** Where the rows of flat data begin and end. The factories refuse bounds that do not cut the data into rows. */
sealed interface Bounds extends Serializable {
    /** A node whose elements are the rows, as slices of {@code data}. */
    <A extends PArray> Node rows(PSequence<A> data);

    /** The start of each row, and then the end of the last. */
    PLongArray offsets();

    default PLongArray lengths() {
        PLongArray offsets = offsets();
        long rows = offsets.count() - 1;
        return offsets.slice(1, rows + 1).zipWith(offsets.slice(0, rows), (end, start) -> end - start);
    }

    /** The same bounds, sharing no array with the user. */
    default Bounds snapshot() {
        return this;
    }

    /** These bounds, once they are found to end at {@code length}. */
    default Bounds covering(long length) {
        return this;
    }

    /** Checks all that can be checked without the data. */
    static Bounds checked(int[] offsets) {
        if (offsets.length == 0) {
            throw new IllegalArgumentException("offsets is empty, but must hold at least the 0 at position 0");
        }
        checkStartsAtZero("offsets", offsets[0]);
        // This runs on every sparse product, so it has no branch and the JIT vectorises it.
        int signs = 0;
        for (int i = 1; i < offsets.length; i++) {
            signs |= offsets[i] | (offsets[i] - offsets[i - 1]);
        }
        for (int i = 1; signs < 0 && i < offsets.length; i++) {
            checkOrder("offsets", i, offsets[i - 1], offsets[i]);
        }
        return new Ints(offsets);
    }

    static Bounds ofLengths(Node lengths, long length) {
        long[] offsets = load(lengths, 1);
        long end = 0;
        for (int i = 1; i < offsets.length; i++) {
            long rowLength = offsets[i];
            if (rowLength < 0 || rowLength > length - end) {
                throw badLength(offsets, i, end, length);
            }
            end += rowLength;
            offsets[i] = end;
        }
        if (end != length) {
            throw new IllegalArgumentException("the " + (offsets.length - 1) + " lengths add up to " + end
                    + ", but the array has " + length + " elements");
        }
        return new Longs(offsets);
    }

    static Bounds ofStarts(Node starts, long length) {
        long[] offsets = load(starts, 0);
        int rows = offsets.length - 1;
        if (rows == 0 && length > 0) {
            throw new IllegalArgumentException("there are no starts, but the array has " + length + " elements");
        }
        checkStartsAtZero("starts", offsets[0]);
        for (int i = 1; i < rows; i++) {
            checkOrder("starts", i, offsets[i - 1], offsets[i]);
            if (offsets[i] > length) {
                throw refusal("starts", i, offsets[i], "but the array has " + length + " elements");
            }
        }
        offsets[rows] = length;
        return new Longs(offsets);
    }

    /** A negative length is blamed first, since it is often why those before it add up to too much. */
    private static IllegalArgumentException badLength(long[] lengths, int at, long total, long length) {
        for (int i = at; i < lengths.length; i++) {
            if (lengths[i] < 0) {
                return refusal("lengths", i - 1, lengths[i], "which is negative");
            }
        }
        String sum = Long.toUnsignedString(total + lengths[at]);
        return refusal("lengths", at - 1, lengths[at], "which makes " + sum + ", but the array's length is " + length);
    }

    /** The ints or longs of {@code cuts}, from index {@code at} of an array that has one element more. */
    private static long[] load(Node cuts, int at) {
        PLongArray values = cuts.type() == Type.INT ? new PIntArray(cuts).asLongArray() : new PLongArray(cuts);
        if (cuts.length() == Node.UNKNOWN) {
            values = values.materialize();
        }
        long rows = values.count();
        if (rows >= Storage.MAX_ARRAY_LENGTH) {
            throw new IllegalArgumentException("the offsets of " + rows + " rows do not fit a Java array");
        }
        long[] offsets = new long[(int) rows + 1];
        values.into(offsets, at);
        return offsets;
    }

    private static void checkStartsAtZero(String name, long first) {
        if (first != 0) {
            throw refusal(name, 0, first, "but must be 0");
        }
    }

    private static void checkOrder(String name, int position, long previous, long value) {
        if (value < previous) {
            throw refusal(name, position, value, "which is less than the " + previous + " before it");
        }
    }

    private static IllegalArgumentException refusal(String name, int position, long value, String reason) {
        return new IllegalArgumentException(name + "[" + position + "] is " + value + ", " + reason);
    }

    /** Offsets in an array that may be the user's. */
    final class Ints implements Bounds {
        private static final long serialVersionUID = 1;

        private final int[] offsets;

        Ints(int[] offsets) {
            this.offsets = offsets;
        }

        @Override
        public <A extends PArray> Node rows(PSequence<A> data) {
            int[] starts = offsets;
            return PArray.indices(starts.length - 1).mapToObj(row -> data.slice(starts[row], starts[row + 1])).node;
        }

        @Override
        public PLongArray offsets() {
            return PArray.of(offsets).asLongArray();
        }

        @Override
        public Bounds snapshot() {
            return new Ints(offsets.clone());
        }

        @Override
        public Bounds covering(long length) {
            int last = offsets.length - 1;
            if (offsets[last] != length) {
                throw refusal("offsets", last, offsets[last], "but must be the array's length, " + length);
            }
            return this;
        }
    }

    /** Offsets that were computed here. */
    final class Longs implements Bounds {
        private static final long serialVersionUID = 1;

        private final long[] offsets;

        Longs(long[] offsets) {
            this.offsets = offsets;
        }

        @Override
        public <A extends PArray> Node rows(PSequence<A> data) {
            long[] starts = offsets;
            return PArray.indices(starts.length - 1).mapToObj(row -> data.slice(starts[row], starts[row + 1])).node;
        }

        @Override
        public PLongArray offsets() {
            return PArray.of(offsets);
        }
    }

    /** Rows of one width, except the last. They need no array, so there may be any number. */
    record Even(int width, long length) implements Bounds {
        @Override
        public <A extends PArray> Node rows(PSequence<A> data) {
            long step = width;
            long end = length;
            return starts().mapToObj(start -> data.slice(start, start + Math.min(step, end - start))).node;
        }

        @Override
        public PLongArray offsets() {
            return starts().append(PArray.replicate(1, length));
        }

        @Override
        public PLongArray lengths() {
            long step = width;
            long end = length;
            return starts().map(start -> Math.min(step, end - start));
        }

        private PLongArray starts() {
            return PArray.range(0, length, width);
        }
    }
}
