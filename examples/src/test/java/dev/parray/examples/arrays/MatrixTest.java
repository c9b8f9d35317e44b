package dev.parray.examples.arrays;

import static dev.parray.examples.Contexts.QUIET;
import static dev.parray.examples.Contexts.inEveryContext;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.parray.PArray;
import dev.parray.PIntArray;
import dev.parray.examples.input.Generated;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MatrixTest {
    @ParameterizedTest
    @CsvSource({"0, 0, 0", "3, 5, 0", "1, 1, 4", "300, 70, 5000", "4, 900, 5000"})
    void theProductIsThatOfTheEntriesOneByOne(int height, int width, int entries) {
        Random random = new Random(1);
        int[] rows = random.doubles(entries)
                .mapToInt(draw -> (int) (draw * draw * height))
                .toArray();
        int[] columns =
                random.doubles(entries).mapToInt(draw -> (int) (draw * width)).toArray();
        double[] values = random.doubles(entries, -1, 1).toArray();
        double[] x = random.doubles(width).toArray();
        double[] expected = new double[height];
        for (int i = 0; i < entries; i++) {
            expected[rows[i]] += values[i] * x[columns[i]];
        }

        double[] product = inEveryContext(
                () -> SparseMatrix.of(height, width, PArray.of(rows), PArray.of(columns), PArray.of(values))
                        .times(PArray.of(x))
                        .toArray());

        assertThat(product).containsExactly(expected, within(1e-10));
    }

    @Test
    void aVectorOfAnotherLengthIsRefused() {
        assertThatThrownBy(() -> diagonal(1, 2).times(PArray.of(1.0)))
                .hasMessage("the matrix has 2 columns, the vector 1");
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 1, 1e300, 1e-300})
    void theNormNeitherOverflowsNorVanishes(double scale) {
        assertThat(Vectors.norm(PArray.of(3 * scale, -4 * scale))).isCloseTo(5 * scale, withinPercentage(1e-12));
    }

    @Test
    void conjugateGradientSolvesPoissonsEquation() {
        int side = 15;
        double[] expected = new Random(2).doubles(side * side).toArray();
        double[] b = new double[side * side];
        for (int row = 0; row < side; row++) {
            for (int column = 0; column < side; column++) {
                int at = row * side + column;
                b[at] = 4 * expected[at]
                        - (row > 0 ? expected[at - side] : 0)
                        - (row < side - 1 ? expected[at + side] : 0)
                        - (column > 0 ? expected[at - 1] : 0)
                        - (column < side - 1 ? expected[at + 1] : 0);
            }
        }

        double[] x = inEveryContext(
                () -> solve(Generated.laplacian(side), 200, b).x().toArray());

        assertThat(x).containsExactly(expected, within(1e-9));
    }

    @Test
    void conjugateGradientSaysWhenItCannotFinish() {
        assertThat(solve(diagonal(1, 2, 3), 3, 1, 1, 1).converged()).isTrue();
        assertThat(solve(diagonal(1, 2, 3), 2, 1, 1, 1).converged()).isFalse();
        assertThat(solve(diagonal(1, 2, 3), 2, 0, 0, 0).steps()).isZero();
        assertThatThrownBy(() -> solve(diagonal(1, -2), 9, 1, 1)).hasMessageContaining("not positive definite");
    }

    private static ConjugateGradient.Solution solve(SparseMatrix matrix, int steps, double... b) {
        return ConjugateGradient.solve(matrix, PArray.of(b), 1e-12, steps, QUIET);
    }

    private static SparseMatrix diagonal(double... values) {
        PIntArray all = PArray.indices(values.length);
        return SparseMatrix.of(values.length, values.length, all, all, PArray.of(values));
    }
}
