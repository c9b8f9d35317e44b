package dev.parray.examples.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parray.examples.arrays.SparseMatrix;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatrixMarketTest {
    private static final String BANNER = "%%MatrixMarket matrix ";

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '=', textBlock = """
            coordinate real general|% note|2 3 3|1 3 1.5e1|2 1 -.5|1 3 1   = [[0.0, 0.0, 16.0], [-0.5, 0.0, 0.0]]
            coordinate real general|1\t1\t1|% note|1  1 +2.5D+01           = [[25.0]]
            coordinate integer symmetric|2 2 2|1 1 4|2 1 -3                = [[4.0, -3.0], [-3.0, 0.0]]
            coordinate real symmetric|2 2 1|1 2 7                          = [[0.0, 7.0], [7.0, 0.0]]
            coordinate real skew-symmetric|2 2 1|2 1 2                     = [[0.0, -2.0], [2.0, 0.0]]
            coordinate pattern general|2 2 2|1 2|2 2                       = [[0.0, 1.0], [0.0, 1.0]]
            coordinate pattern symmetric|2 2 2|2 1|2 2                     = [[0.0, 1.0], [1.0, 1.0]]
            coordinate real general|2 1 0                                  = [[0.0], [0.0]]
            coordinate real general|0 0 0                                  = []
            array real general|2 3|1|2|3|4|5|6                             = [[1.0, 3.0, 5.0], [2.0, 4.0, 6.0]]
            array real general|0 3                                         = []
            array integer symmetric|2 2|1|2|3                              = [[1.0, 2.0], [2.0, 3.0]]
            array real skew-symmetric|3 3|1|2|3 = [[0.0, -1.0, -2.0], [1.0, 0.0, -3.0], [2.0, 3.0, 0.0]]
            """)
    void everyKindReadsTheSameHoweverItWasSaved(String lines, String expected) throws IOException {
        for (String spelling : Spellings.of(BANNER + lines)) {
            assertThat(dense(MatrixMarket.read(Spellings.write(directory, spelling))))
                    .as(spelling)
                    .isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '=', textBlock = """
            coordinate real                                   = 1 = expected a line such as
            coordinate complex general|1 1 0                  = 1 = the field "complex" is not supported
            coordinate real hermitian|1 1 0                   = 1 = the symmetry "hermitian" is not supported
            sparse real general|1 1 0                         = 1 = the format "sparse" is not supported
            array pattern general|1 1                         = 1 = must be coordinate
            coordinate real general|% note                    = 2 = ends before the line that gives the size
            coordinate real general|2 2                       = 2 = expected "rows columns entries", but found "2 2"
            coordinate real general|-2 2 0                    = 2 = the number of rows must be from 0 to
            coordinate real general|2 2 99999999999           = 2 = not 99999999999
            coordinate real general|9 9 2000000000            = 2 = more than the heap
            coordinate real general|2000000000 2000000000 0   = 2 = more than the heap
            array real general|2000000000 2000000000          = 2 = more than the heap
            coordinate real symmetric|2 3 0                   = 2 = must be square, not 2 x 3
            coordinate real general|2 2 2|1 1 1               = 3 = ends after 1 of its 2 entries
            array real general|2 2|1|2|3                      = 5 = ends after 3 of its 4 entries
            coordinate real general|2 2 1|1 1 1|2 2 1         = 4 = more entries than the 1
            coordinate real general|2 2 1|1 1                 = 3 = expected "row column value"
            coordinate pattern general|2 2 1|1 1 5            = 3 = expected "row column"
            coordinate real general|2 2 1||0 1 1              = 4 = the row must be from 1 to 2, not 0
            coordinate real general|2 2 1|1 3 1               = 3 = the column must be from 1 to 2, not 3
            coordinate real general|2 2 1|1 1 1,5             = 3 = not "1,5"
            coordinate real general|2 2 1|1 1 1f              = 3 = not "1f"
            coordinate real general|2 2 1|1 1 1e999           = 3 = must be a finite number
            coordinate integer general|2 2 1|1 1 1.5          = 3 = must be a whole number
            coordinate real skew-symmetric|2 2 1|1 1 3        = 3 = diagonal
            coordinate real symmetric|2 2 2|2 1 3|1 2 3       = 4 = lists one triangle
            """)
    void aBadFileIsRefusedWithItsLineAndTheCause(String lines, int line, String cause) throws IOException {
        Path file = Spellings.write(directory, BANNER + lines);

        assertThatThrownBy(() -> MatrixMarket.read(file))
                .hasMessageStartingWith(file + ", line " + line + ": ")
                .hasMessageContaining(cause);
    }

    @Test
    void whatIsNoTextIsRefused() throws IOException {
        assertThatThrownBy(() -> MatrixMarket.read(Spellings.write(directory, "")))
                .hasMessageEndingWith("is empty");
        assertThatThrownBy(() -> MatrixMarket.read(Spellings.write(directory, "%\0%\0")))
                .hasMessageContaining("not UTF-8");
        assertThatThrownBy(() -> MatrixMarket.read(directory.resolve("absent")))
                .hasMessageEndingWith("absent: no such file or directory");
        assertThatThrownBy(() -> MatrixMarket.read(directory)).hasMessageStartingWith(directory + ": ");
    }

    private static String dense(SparseMatrix matrix) {
        double[][] cells = new double[matrix.height()][matrix.width()];
        for (int row = 0; row < matrix.height(); row++) {
            int[] columns = matrix.columns().get(row).toArray();
            for (int i = 0; i < columns.length; i++) {
                cells[row][columns[i]] += matrix.values().get(row).get(i);
            }
        }
        return Arrays.deepToString(cells);
    }
}
