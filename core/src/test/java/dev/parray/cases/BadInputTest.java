package dev.parray.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parray.PArray;
import dev.parray.PIntArray;
import dev.parray.PLongArray;
import dev.parray.PNested;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** Bad input gets the documented exception, and its message names the value. */
class BadInputTest {
    private final PIntArray five = PArray.indices(5);

    /** Five elements whose number is known only once they are computed. */
    private final PIntArray filteredFive = PArray.indices(10).filter(i -> i % 2 == 0);

    @Test
    void nullsAreRefusedByTheCallThatGetsThem() {
        List<ThrowingCallable> calls = List.of(
                () -> PArray.of((int[]) null),
                () -> PArray.of((List<String>) null),
                () -> PArray.ofDoubles(null),
                () -> PArray.ofRows((long[][]) null),
                () -> five.map(null),
                () -> five.filter(null),
                () -> five.zipWith(null, Integer::sum),
                () -> five.zipWith(five, null),
                () -> five.append(null),
                () -> five.gather(null),
                () -> five.scan(0, null),
                () -> five.flatMap(null),
                () -> five.segmentByOffsets((int[]) null),
                () -> PArray.indices(0).reduce(0, null),
                () -> PArray.indices(0).forEach(null),
                () -> five.into((int[]) null),
                () -> five.flatMap(i -> null).sum(),
                () -> PArray.ofRows(new int[][] {{1}, null}).flatten().sum());
        for (int i = 0; i < calls.size(); i++) {
            assertThatThrownBy(calls.get(i), "call %d", i)
                    .isInstanceOf(NullPointerException.class)
                    .message()
                    .isNotBlank();
        }
    }

    @Test
    void badStepsAndLengthsAreRefused() {
        assertIllegal(() -> PArray.range(1, 9, 0), "step", "0");
        assertIllegal(() -> PArray.indices(1, 9, 0), "step", "0");
        assertIllegal(() -> PArray.replicate(-3, 1.0), "-3");
        assertIllegal(() -> PArray.randomDoubles(-3, 1), "-3");
        assertIllegal(() -> five.chunked(0), "0");
        assertIllegal(() -> five.topIndices(-3), "-3");
        assertIllegal(() -> five.histogram(-3), "-3");
        assertIllegal(() -> five.groupBy(five, -3), "-3");
        assertIllegal(() -> PArray.of(1.0).histogram(2.5, 1.5, 4), "2.5", "1.5");
        assertIllegal(() -> PArray.of(1.0).histogram(Double.NaN, 1.5, 4), "NaN");
        assertIllegal(() -> PArray.ofLongs(MemorySegment.ofArray(new byte[13])), "13");
    }

    @Test
    void lengthsNeverWrap() {
        assertIllegal(() -> PArray.range(Long.MIN_VALUE, Long.MAX_VALUE), "-9223372036854775808");
        assertIllegal(() -> PArray.enumFromTo(0, Long.MAX_VALUE), "9223372036854775807");
        PLongArray longest = PArray.range(0, Long.MAX_VALUE);
        assertIllegal(() -> longest.append(longest).count(), "9223372036854775807");
        assertThatThrownBy(PArray.range(0, 5_000_000_000L)::toArray)
                .isInstanceOf(RuntimeException.class)
                .hasMessageContaining("5000000000");
    }

    @InEveryConfiguration
    void unequalLengthsAreBothNamed() {
        PIntArray seven = PArray.replicate(7, 0);
        for (PIntArray array : List.of(five, filteredFive)) {
            assertIllegal(() -> array.zipWith(seven, Integer::sum).sum(), "5", "7");
            assertIllegal(() -> seven.zipWith(array, Integer::sum).count(), "5", "7");
            assertIllegal(() -> array.groupBy(seven, 1), "5", "7");
            assertIllegal(() -> array.reduceByIndex(seven, 1, 0, Integer::sum), "5", "7");
            assertIllegal(() -> five.scatter(seven, array), "5", "7");
            assertIllegal(
                    () -> array.chunked(1)
                            .zipWith(seven.chunked(1), PIntArray::append)
                            .flatten()
                            .sum(),
                    "5",
                    "7");
        }
    }

    @InEveryConfiguration
    void positionsPastTheEndAreNamed() {
        for (PIntArray array : List.of(five, filteredFive)) {
            assertOutOfBounds(() -> array.get(5), "5");
            assertOutOfBounds(() -> array.get(-1), "-1");
            assertOutOfBounds(() -> array.slice(2, 6).sum(), "6");
            assertOutOfBounds(() -> array.slice(2, 6).count(), "6");
            assertOutOfBounds(() -> array.slice(-2, 3).sum(), "-2");
            assertOutOfBounds(() -> array.slice(4, 3).sum(), "4");
            assertOutOfBounds(() -> array.chunked(2).get(3), "3");
            assertOutOfBounds(() -> array.into(new int[4]), "4");
            assertOutOfBounds(() -> array.into(new int[9], -2), "-2");
        }
    }

    @InEveryConfiguration
    void theFirstBadIndexOrKeyIsNamed() {
        for (int tiles : Tiles.COUNTS) {
            for (int bad : new int[] {77, -77}) {
                int[] values = Tiles.ints(tiles, 0, 1, 2, 3, 4);
                values[values.length / 2] = bad;
                values[values.length - 1] = 88;
                PIntArray keys = PArray.of(values);
                String named = Integer.toString(bad);
                assertOutOfBounds(() -> five.gather(keys).sum(), named);
                assertOutOfBounds(() -> filteredFive.gather(keys).toArray(), named);
                assertOutOfBounds(
                        () -> PArray.of(new int[100]).slice(0, 5).gather(keys).sum(), named);
                assertOutOfBounds(() -> five.chunked(1).gather(keys).flatten().sum(), named);
                assertOutOfBounds(() -> five.scatter(keys, keys), named);
                assertOutOfBounds(() -> keys.histogram(5), named);
                assertOutOfBounds(() -> keys.groupBy(keys, 5), named);
                assertOutOfBounds(() -> keys.reduceByIndex(keys, 5, 0, Integer::sum), named);
            }
        }
    }

    @InEveryConfiguration
    void badRowBoundsAreRefusedWithTheirValue() {
        for (PIntArray array : List.of(five, filteredFive)) {
            assertIllegal(() -> sumRows(array.segmentByOffsets(new int[] {})), "offset");
            assertIllegal(() -> sumRows(array.segmentByOffsets(new int[] {3, 5})), "0", "3");
            assertIllegal(() -> sumRows(array.segmentByOffsets(new int[] {0, 4, 3, 5})), "2", "3");
            assertIllegal(() -> sumRows(array.segmentByOffsets(new int[] {0, 4})), "4", "5");
            assertIllegal(() -> sumRows(array.segmentByOffsets(new int[] {0, 9})), "9", "5");
            assertIllegal(() -> sumRows(array.segmentByLengths(PArray.of(4, 4, -3))), "2", "-3");
            assertIllegal(() -> sumRows(array.segmentByLengths(PArray.of(1, 3))), "4", "5");
            assertIllegal(
                    () -> sumRows(array.segmentByLengths(PArray.of(Long.MAX_VALUE, Long.MAX_VALUE, 7))),
                    "9223372036854775807");
            assertIllegal(() -> sumRows(array.segmentByStarts(PArray.of(0, 4, 3))), "2", "3");
            assertIllegal(() -> sumRows(array.segmentByStarts(PArray.of(0, 9))), "9");
        }
    }

    @InEveryConfiguration
    void aClosedArenaThrowsAndAConfinedOneWorksUntilThen() {
        PLongArray zeros;
        try (Arena arena = Arena.ofConfined()) {
            zeros = PArray.ofLongs(arena.allocate(8_000_000, Long.BYTES));
            assertThat(zeros.map(x -> x + 1).sum()).isEqualTo(1_000_000);
        }
        assertThatThrownBy(zeros::sum).isInstanceOf(IllegalStateException.class);
    }

    private static void sumRows(PNested<PIntArray> rows) {
        rows.mapToLong(PIntArray::sum).toArray();
    }

    private static void assertIllegal(ThrowingCallable call, String... named) {
        assertThatThrownBy(call).isInstanceOf(IllegalArgumentException.class).hasMessageContainingAll(named);
    }

    private static void assertOutOfBounds(ThrowingCallable call, String named) {
        assertThatThrownBy(call).isInstanceOf(IndexOutOfBoundsException.class).hasMessageContaining(named);
    }
}
