package dev.parray.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.PArray;
import dev.parray.PIntArray;
import dev.parray.PLongArray;
import dev.parray.PNested;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Empty rows, and values from the test suites of Futhark, Data Parallel Haskell and Awkward Array. */
class RowCasesTest {
    @InEveryConfiguration
    void anEmptyRowDoesNotTakeItsNeighboursValue() {
        assertRowSums(new int[][] {{}, {1, 2, 3, 4}}, 0, 10);
        assertRowSums(new int[][] {{1, 2}, {}}, 3, 0);
        assertRowSums(new int[][] {});
        assertRowSums(new int[][] {{}, {10, 11, 12, 13}, {20}, {30, 31, 32}}, 0, 46, 20, 93);
    }

    @InEveryConfiguration
    void emptyRowsDoNotVanish() {
        int[][] threeEmpty = {{}, {}, {}};
        assertRows(threeEmpty, rows -> rows.map(row -> row.scan(0, Integer::sum)), threeEmpty);
        assertRows(new int[][] {{1}, {}, {2, 3}}, rows -> rows.map(row -> row.filter(x -> x < 0)), threeEmpty);
    }

    @InEveryConfiguration
    void rowsAreScannedApart() {
        assertRows(
                new int[][] {{1, 2, 3}, {4, 5, 6}, {7, 8, 9, 10}},
                rows -> rows.map(row -> row.scan(0, Integer::sum)),
                new int[][] {{1, 3, 6}, {4, 9, 15}, {7, 15, 24, 34}});
    }

    @InEveryConfiguration
    void rowsAreSortedApart() {
        assertRows(new int[][] {{7, 5, 7}, {}, {2}, {8, 2}}, rows -> rows.map(PIntArray::sorted), new int[][] {
            {5, 7, 7}, {}, {2}, {2, 8}
        });
    }

    @InEveryConfiguration
    void aHugeRowBesideATinyOneIsSummedRight() {
        PNested<PLongArray> rows = PArray.of(1L, 1_000_000L).mapToLongRows(n -> PArray.range(0, n));
        assertThat(rows.mapToLong(PLongArray::sum).toArray()).containsExactly(0, 499_999_500_000L);
    }

    @InEveryConfiguration
    void scansMatchTheirPublishedValues() {
        assertThat(PArray.indices(1, 10).prescan(0, Integer::sum).toArray())
                .containsExactly(0, 1, 3, 6, 10, 15, 21, 28, 36);
        assertThat(PArray.indices(1_000_000).scan(0, Integer::sum).toArray()).endsWith(1_783_293_664);
    }

    @InEveryConfiguration
    void indexingOperationsMatchTheirPublishedValues() {
        for (int tiles : Tiles.COUNTS) {
            assertThat(PArray.of(Tiles.ints(tiles, 5, 2, 3))
                            .flatMap(x -> PArray.indices(x))
                            .toArray())
                    .isEqualTo(Tiles.ints(tiles, 0, 1, 2, 3, 4, 0, 1, 0, 1, 2));
            assertThat(PArray.of(50, 60, 20, 30)
                            .gather(PArray.of(Tiles.ints(tiles, 0, 3, 2)))
                            .toArray())
                    .isEqualTo(Tiles.ints(tiles, 50, 30, 20));
            PIntArray keys = PArray.of(Tiles.ints(tiles, 1, 1, 4, 4, 4));
            assertThat(keys.reduceByIndex(keys, 5, 0, Integer::sum).toArray())
                    .containsExactly(0, 2 * tiles, 0, 0, 12 * tiles);
        }
    }

    private static void assertRowSums(int[][] tile, long... sums) {
        for (int tiles : Tiles.COUNTS) {
            for (PNested<PIntArray> rows : bothLayouts(Tiles.of(tiles, tile))) {
                assertThat(rows.mapToLong(PIntArray::sum).toArray()).isEqualTo(Tiles.of(tiles, sums));
            }
        }
    }

    private static void assertRows(int[][] tile, UnaryOperator<PNested<PIntArray>> operation, int[][] expectedTile) {
        for (int tiles : List.of(1, 33, 2001)) {
            int[][] expected = Tiles.of(tiles, expectedTile);
            for (PNested<PIntArray> rows : bothLayouts(Tiles.of(tiles, tile))) {
                PNested<PIntArray> result = operation.apply(rows);
                assertThat(result.lengths().toArray()).isEqualTo(lengths(expected));
                assertThat(result.flatten().toArray()).isEqualTo(joined(expected));
            }
        }
    }

    private static List<PNested<PIntArray>> bothLayouts(int[][] rows) {
        return List.of(PArray.ofRows(rows), PArray.of(joined(rows)).segmentByLengths(PArray.of(lengths(rows))));
    }

    private static long[] lengths(int[][] rows) {
        return Arrays.stream(rows).mapToLong(row -> row.length).toArray();
    }

    private static int[] joined(int[][] rows) {
        return Arrays.stream(rows).flatMapToInt(Arrays::stream).toArray();
    }
}
