package dev.parray.fusion.jit.emit;

import static dev.parray.fusion.jit.emit.Samples.LENGTH;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.ir.Variable;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Loads, stores and appends on one kind of storage. */
final class MemoryCheck {
    /** An index computed from the position, as IR and as Java. */
    record Indexing(String name, BiFunction<Builder, IrValue, IrValue> ir, IntUnaryOperator java) {}

    static final List<Indexing> INDEXINGS = List.of(
            new Indexing("forwards", (code, at) -> code.add(at, code.of(3)), at -> at + 3),
            new Indexing("backwards", (code, at) -> code.subtract(code.of(LENGTH), at), at -> LENGTH - at),
            new Indexing("scattered", (code, at) -> code.binary(Op.XOR, at, code.of(0x155)), at -> at ^ 0x155),
            new Indexing("fixed", (code, at) -> code.of(5), at -> 5));

    private static final int STORED = LENGTH + 32;

    private final Checks checks;
    private final Storage storage;
    private final Object array;
    private final Object data;

    MemoryCheck(Checks checks, Storage storage) {
        this.checks = checks;
        this.storage = storage;
        array = storage.newArray(STORED);
        SplittableRandom random = new SplittableRandom(1);
        for (int at = 0; at < STORED; at++) {
            long bits = random.nextLong();
            Array.set(
                    array,
                    at,
                    switch (storage) {
                        case BYTES, UNSIGNED_BYTES, UNSIGNED_BYTE_SEGMENT -> Byte.valueOf((byte) bits);
                        case SHORTS -> Short.valueOf((short) bits);
                        case CHARS -> Character.valueOf((char) bits);
                        default -> Samples.box(storage.type(), bits);
                    });
        }
        data = blank();
        if (data instanceof MemorySegment segment) {
            MemorySegment.copy(array, 0, segment, layout(), 0, STORED);
        } else {
            System.arraycopy(array, 0, data, 0, STORED);
        }
    }

    static List<Storage> storages() {
        return Arrays.stream(Storage.values())
                .filter(storage -> storage != Storage.OBJECTS)
                .toList();
    }

    /** With {@code masked}, the lanes at odd positions are dead. */
    void reads(Indexing indexing, boolean masked) {
        Object out = Storage.arrayOf(storage.type()).newArray(LENGTH);
        checks.run(storage + " " + indexing.name(), reader(indexing, masked), data, out, new int[] {LENGTH});
        for (int at = 0; at < LENGTH; at += masked ? 2 : 1) {
            assertSame(indexing.name(), at, Array.get(out, at), indexing.java().applyAsInt(at));
        }
    }

    void bailsOnlyForLiveLanes(Indexing indexing) {
        Loop.Compiled masked = reader(indexing, true);
        Object out = Storage.arrayOf(storage.type()).newArray(2 * LENGTH);
        Object empty = storage.isSegment() ? MemorySegment.NULL : storage.newArray(0);
        for (Object absent : Arrays.asList(null, empty)) {
            assertThat(masked.run(LENGTH, absent, out, new int[] {0})).isEqualTo(LENGTH);
            assertThat(masked.run(LENGTH, absent, out, new int[] {1})).isZero();
        }
        assertThat(masked.run(2 * LENGTH, data, out, new int[] {LENGTH})).isEqualTo(2 * LENGTH);
        int firstBad = IntStream.range(0, 2 * LENGTH)
                .filter(at -> Integer.compareUnsigned(indexing.java().applyAsInt(at), STORED) >= 0)
                .findFirst()
                .orElse(2 * LENGTH);
        Loop.Compiled plain = reader(indexing, false);
        assertThat(plain.run(2 * LENGTH, data, out, new int[1])).isEqualTo(firstBad - firstBad % plain.lanes());
    }

    void stores() {
        Object copy = blank();
        Loop.Compiled compiled = checks.compile(loop ->
                loop.forEach(at -> loop.code.store(storage, loop.argument(1), position(loop, at), load(loop, at))));
        checks.run(storage + " store", compiled, data, copy);
        assertHolds(copy, at -> true);
    }

    void appends() {
        Object packed = blank();
        int[] keys = (int[]) Samples.column(Type.INT, 2);
        long[] end = new long[1];
        Loop.Compiled compiled = checks.compile(loop -> {
            Builder code = loop.code;
            Variable next = code.variable(code.constant(storage.indexType(), 0), false);
            loop.forEach(at -> {
                IrValue live = code.less(loop.read(Type.INT, 2, at), code.of(2));
                code.set(next, code.append(storage, loop.argument(1), code.get(next), load(loop, at), live, true));
            });
            loop.write(3, code.of(0), code.convert(code.get(next), Type.LONG));
        });
        checks.run(storage + " append", compiled, data, packed, keys, end);
        assertThat(end[0]).isEqualTo(assertHolds(packed, at -> keys[at] < 2));
    }

    private Loop.Compiled reader(Indexing indexing, boolean masked) {
        return checks.compile(loop -> {
            Builder code = loop.code;
            IrValue liveEnd = loop.read(Type.INT, 2, code.of(0));
            loop.forEach(at -> {
                IrValue even = code.equal(code.and(at, code.of(1)), code.of(0));
                IrValue live = masked ? code.and(even, code.less(at, liveEnd)) : code.of(true);
                IrValue wide = position(loop, indexing.ir().apply(code, at));
                loop.write(1, at, code.element(storage, loop.argument(0), wide, live));
            });
        });
    }

    private IrValue load(Loop loop, IrValue at) {
        return loop.code.load(storage, loop.argument(0), position(loop, at));
    }

    private IrValue position(Loop loop, IrValue at) {
        return at.op() == Op.RAMP
                ? loop.code.ramp(position(loop, at.operand(0)), position(loop, at.operand(1)))
                : loop.code.convert(at, storage.indexType());
    }

    private int assertHolds(Object written, IntPredicate kept) {
        Object elements = written;
        if (written instanceof MemorySegment segment) {
            elements = storage.newArray(STORED);
            MemorySegment.copy(segment, layout(), 0, elements, 0, STORED);
        }
        int next = 0;
        for (int at = 0; at < LENGTH; at++) {
            if (kept.test(at)) {
                assertSame("written", next, element(elements, next++), at);
            }
        }
        return next;
    }

    private void assertSame(String what, int at, Object actual, int index) {
        if (!element(array, index).equals(actual)) {
            throw new AssertionError(
                    storage + " " + what + " at " + at + ": " + actual + ", not " + element(array, index));
        }
    }

    private Object element(Object elements, int at) {
        return storage.type() == Type.INT
                ? Array.getInt(elements, at) & (storage.isUnsignedByte() ? 0xFF : -1)
                : Array.get(elements, at);
    }

    /** A segment starts at an odd address. */
    private Object blank() {
        return storage.isSegment()
                ? Arena.ofAuto().allocate((long) STORED * storage.bytes() + 1).asSlice(1)
                : storage.newArray(STORED);
    }

    private ValueLayout layout() {
        return switch (storage) {
            case INT_SEGMENT -> ValueLayout.JAVA_INT_UNALIGNED;
            case LONG_SEGMENT -> ValueLayout.JAVA_LONG_UNALIGNED;
            case FLOAT_SEGMENT -> ValueLayout.JAVA_FLOAT_UNALIGNED;
            case DOUBLE_SEGMENT -> ValueLayout.JAVA_DOUBLE_UNALIGNED;
            default -> ValueLayout.JAVA_BYTE;
        };
    }
}
