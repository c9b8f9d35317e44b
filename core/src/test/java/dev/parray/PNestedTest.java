package dev.parray;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.junit.jupiter.api.Test;

class PNestedTest {
    private static final int[][] ROWS = {{}, {1, 2}, {}, {3, 4, 5}, {}};

    private static int[][] contents(PNested<PIntArray> rows) {
        return rows.mapToObj(PIntArray::toArray).toArray(int[][]::new);
    }

    private static void assertHasTheRows(PNested<PIntArray> rows) {
        assertThat(contents(rows)).isDeepEqualTo(ROWS);
        assertThat(rows.count()).isEqualTo(5);
        assertThat(rows.get(3).toArray()).containsExactly(3, 4, 5);
        assertThat(rows.flatten().toArray()).containsExactly(1, 2, 3, 4, 5);
        assertThat(rows.lengths().toArray()).containsExactly(0, 2, 0, 3, 0);
        assertThat(rows.offsets().toArray()).containsExactly(0, 0, 2, 2, 5, 5);
    }

    @Test
    void everyWayOfMakingRowsGivesTheSameArray() {
        List<PIntArray> flats = List.of(
                PArray.of(1, 2, 3, 4, 5),
                PArray.indices(5).map(i -> i + 1),
                PArray.indices(6).filter(i -> i > 0),
                PArray.replicate(5, 1).scan(0, Integer::sum),
                PArray.ofRows(ROWS).flatten());
        for (PIntArray flat : flats) {
            List<PNested<PIntArray>> ways = List.of(
                    flat.segmentByOffsets(new int[] {0, 0, 2, 2, 5, 5}),
                    flat.segmentByLengths(PArray.of(0, 2, 0, 3, 0)),
                    flat.segmentByLengths(PArray.of(0L, 2, -1, 0, 3, 0).filter(length -> length >= 0)),
                    flat.segmentByStarts(PArray.of(0, 0, 2, 2, 5)),
                    flat.groupBy(flat.map(x -> x < 3 ? 1 : 3), 5),
                    PArray.indices(5).mapToIntRows(row -> flat.filter(x -> row == (x < 3 ? 1 : 3))),
                    PArray.ofRows(ROWS));
            for (PNested<PIntArray> rows : ways) {
                assertHasTheRows(rows);
                assertHasTheRows(rows.materialize());
                assertHasTheRows(rows.slice(0, 2).append(rows.slice(2, 5)));
            }
        }
    }

    @Test
    void thePlanShowsTheLoopNestOfRowsWhoseBoundsAreNotYetKnown() {
        PIntArray flat = PArray.indices(100);
        List<PNested<PIntArray>> ways = List.of(
                flat.segmentByLengths(PArray.of(40, 60)),
                flat.filter(i -> i > 9).chunked(10),
                flat.scan(0, Integer::sum).segmentByStarts(PArray.of(0, 5)));
        PContext.current().withSimd(Simd.EAGER).run(() -> {
            for (PNested<PIntArray> rows : ways) {
                assertThat(rows.mapToLong(PIntArray::sum).explain().toString()).contains("loop nest");
                assertThat(rows.lengths().explain().passes()).isPositive();
            }
        });
    }

    @Test
    void chunksNeedNoOffsets() {
        PNested<PLongArray> chunks = PArray.range(0, Long.MAX_VALUE).chunked(2);
        assertThat(chunks.count()).isEqualTo(1L << 62);
        assertThat(chunks.get((1L << 62) - 1).toArray()).containsExactly(Long.MAX_VALUE - 1);
        assertThat(PArray.indices(5).chunked(2).lengths().toArray()).containsExactly(2, 2, 1);
        assertThat(PArray.indices(0).chunked(2).offsets().toArray()).containsExactly(0);
    }

    @Test
    void noRowsFlattenToTheirTypeAtAnyDepth() {
        PNested<PNested<PNested<PFloatArray>>> deep =
                PArray.ofRows(new float[0][]).chunked(2).chunked(2).filter(_ -> true);
        assertThat(deep.flatten().flatten().flatten().toArray()).isEmpty();
        assertThat(deep.materialize().offsets().toArray()).containsExactly(0);
    }

    @Test
    void aSnapshotSharesNothingAtAnyDepth() {
        int[] data = {1, 2, 3, 4};
        int[] offsets = {0, 1, 3, 4};
        PNested<PNested<PIntArray>> deep =
                PArray.of(data).segmentByOffsets(offsets).chunked(2);
        List<PNested<PNested<PIntArray>>> snapshots =
                List.of(deep.materialize(), deep.map(rows -> rows).materialize());
        Arrays.fill(data, 0);
        Arrays.fill(offsets, 0);
        for (PNested<PNested<PIntArray>> snapshot : snapshots) {
            assertThat(contents(snapshot.get(0))).isDeepEqualTo(new int[][] {{1}, {2, 3}});
            assertThat(contents(snapshot.get(1))).isDeepEqualTo(new int[][] {{4}});
        }
    }

    @Test
    void aLazyRowIsComputedOnceHoweverOftenItIsRead() {
        LongAdder calls = new LongAdder();
        long total = PArray.ofRows(ROWS)
                .map(row -> row.map(x -> {
                    calls.increment();
                    return x;
                }))
                .mapToLong(row -> row.sum() + row.max().orElse(0))
                .sum();
        assertThat(total).isEqualTo(22);
        assertThat(calls.sum()).isEqualTo(5);
    }

    @Test
    void badLengthsAreFoundWhateverIsAskedFor() {
        PNested<PIntArray> rows = PArray.indices(5).segmentByLengths(PArray.of(2, 2, 2));
        for (PArray part : List.of(rows, rows.flatten(), rows.lengths(), rows.offsets())) {
            assertThatIllegalArgumentException()
                    .isThrownBy(part::count)
                    .withMessage("lengths[2] is 2, which makes 6, but the array's length is 5");
        }
    }

    @Test
    void offsetsWhoseDifferenceOverflowsAreRefused() {
        int[] offsets = {0, Integer.MAX_VALUE, -2, 5};
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PArray.indices(5).segmentByOffsets(offsets))
                .withMessageStartingWith("offsets[2] is -2");
    }

    @Test
    void aNullRowIsNamed() {
        assertThatNullPointerException()
                .isThrownBy(() ->
                        PArray.ofRows(new int[][] {{1}, null}).flatten().sum())
                .withMessage("row 1 is null");
        assertThatNullPointerException()
                .isThrownBy(() -> PArray.ofRows(ROWS).map(_ -> null).get(0))
                .withMessageContaining("returned null");
    }
}
