package dev.parray;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SPARSE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourcesTest {
    private static final long[] EDGES = {
        Long.MIN_VALUE, Long.MIN_VALUE + 1, -7, -1, 0, 1, 2, 9, Long.MAX_VALUE - 1, Long.MAX_VALUE
    };

    @Test
    void aRangeHasItsTrueLengthOrIsRefused() {
        for (long from : EDGES) {
            for (long to : EDGES) {
                for (long step : EDGES) {
                    if (step != 0) {
                        checkRange(from, to, step);
                    }
                }
            }
        }
    }

    private static void checkRange(long from, long to, long step) {
        BigInteger stride = BigInteger.valueOf(step);
        BigInteger distance = BigInteger.valueOf(to).subtract(BigInteger.valueOf(from));
        BigInteger length = distance.add(stride)
                .subtract(BigInteger.valueOf(stride.signum()))
                .divide(stride)
                .max(BigInteger.ZERO);
        if (length.bitLength() >= Long.SIZE) {
            assertThatIllegalArgumentException().isThrownBy(() -> PArray.range(from, to, step));
            return;
        }
        long count = length.longValue();
        assertThat(PArray.range(from, to, step).count()).isEqualTo(count);
        if (count > 0) {
            assertThat(PArray.range(from, to, step).get(count - 1)).isEqualTo(from + (count - 1) * step);
        }
        if (step == 1) {
            assertThat(PArray.range(from, to).count()).isEqualTo(count);
        }
    }

    @Test
    void rangesReachTheEndsOfTheirType() {
        assertThat(PArray.enumFromTo(Long.MAX_VALUE - 1, Long.MAX_VALUE).toArray())
                .containsExactly(Long.MAX_VALUE - 1, Long.MAX_VALUE);
        assertThat(PArray.rangeClosed(3, 2).count()).isZero();
        assertThat(PArray.indices(-1).count()).isZero();
        assertThat(PArray.indices(Integer.MIN_VALUE, Integer.MAX_VALUE).count()).isEqualTo((1L << 32) - 1);
        assertThat(PArray.indices(5, -2, -3).toArray()).containsExactly(5, 2, -1);
    }

    @Test
    void aListIsReadAnewByEachTerminalOperation() {
        for (List<Integer> list : List.<List<Integer>>of(new ArrayList<>(), new LinkedList<>())) {
            PObjectArray<Integer> view = PArray.of(list);
            PIntArray doubled = view.mapToInt(x -> 2 * x);
            assertThat(doubled.sum()).isZero();
            Collections.addAll(list, 4, 5);
            assertThat(doubled.toArray()).containsExactly(8, 10);
            assertThat(view.count()).isEqualTo(2);
            assertThat(view.get(1)).isEqualTo(5);
        }
    }

    @Test
    void aSynchronisedListMayBeUsedUnderItsLock() {
        List<Integer> list = Collections.synchronizedList(new ArrayList<>(Collections.nCopies(500_000, 2)));
        synchronized (list) {
            assertThat(PArray.of(list).mapToInt(x -> x).sum()).isEqualTo(1_000_000);
        }
    }

    @Test
    void aConfinedArenaIsReadAndWritten() {
        int length = 200_000;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment ints = arena.allocate(JAVA_INT, length);
            assertThat(PArray.indices(length).reverse().into(ints)).isEqualTo(length);
            PIntArray view = PArray.ofInts(ints);
            assertThat(view.sorted().toArray()).isEqualTo(PArray.indices(length).toArray());
            assertThat(view.map(x -> x % 2).histogram(2).toArray()).containsExactly(length / 2, length / 2);
            assertThat(view.topIndices(1).toArray()).containsExactly(0);
            assertThat(view.chunked(10).mapToLong(PIntArray::sum).sum()).isEqualTo(length * (length - 1L) / 2);

            assertThat(PArray.ofLongs(arena.allocateFrom(JAVA_LONG, 1, 2)).toArray())
                    .containsExactly(1, 2);
            assertThat(PArray.ofFloats(arena.allocateFrom(JAVA_FLOAT, 1, 2)).toArray())
                    .containsExactly(1, 2);
            MemorySegment doubles = arena.allocate(JAVA_DOUBLE, 3);
            PArray.of(1.5, 2.5).into(doubles, 1);
            assertThat(PArray.ofDoubles(doubles).toArray()).containsExactly(0, 1.5, 2.5);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> view.into(ints.asReadOnly()))
                    .withMessageContaining("read-only");
        }
    }

    @Test
    void bytesAreUnsigned() {
        byte[] bytes = {0, 127, -128, -1};
        assertThat(PArray.ofBytes(bytes).toArray()).containsExactly(0, 127, 128, 255);
        assertThat(PArray.ofBytes(MemorySegment.ofArray(bytes)).sorted().toArray())
                .containsExactly(0, 127, 128, 255);
    }

    @Test
    void aMappedFileMayHaveMoreElementsThanAnIntCounts(@TempDir Path directory) throws IOException {
        long edge = 1L << 31;
        long size = edge + 100_000;
        try (Arena arena = Arena.ofShared();
                FileChannel file = FileChannel.open(directory.resolve("sparse"), CREATE_NEW, SPARSE, READ, WRITE)) {
            MemorySegment mapped = file.map(FileChannel.MapMode.READ_WRITE, 0, size, arena);
            mapped.set(JAVA_BYTE, edge - 1, (byte) 3);
            mapped.set(JAVA_BYTE, edge + 5, (byte) 200);
            PIntArray bytes = PArray.ofBytes(mapped);
            assertThat(bytes.count()).isEqualTo(size);
            assertThat(bytes.argMax()).hasValue(edge + 5);
            assertThat(bytes.slice(edge - 100_000, size).histogram(256).get(200))
                    .isOne();
            PArray.of(7L).into(mapped, size / Long.BYTES - 1);
            assertThat(PArray.ofLongs(mapped).reverse().findFirst()).hasValue(7);
        }
    }
}
