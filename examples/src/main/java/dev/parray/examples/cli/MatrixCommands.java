package dev.parray.examples.cli;

import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.examples.arrays.ConjugateGradient;
import dev.parray.examples.arrays.SparseMatrix;
import dev.parray.examples.arrays.Vectors;
import dev.parray.examples.input.Generated;
import dev.parray.examples.input.MatrixMarket;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The drivers of the sparse matrix programs. */
final class MatrixCommands {
    private MatrixCommands() {}

    abstract static class MatrixProgram extends Program {
        @Parameters(arity = "0..1", paramLabel = "FILE", description = "A Matrix Market file.")
        @Nullable
        Path file;

        abstract SparseMatrix generate();

        /** @param x the vector with {@code x[j] = 1 + j % 7} */
        abstract void run(SparseMatrix matrix, PDoubleArray x);

        @Override
        final void run() {
            SparseMatrix matrix = file == null ? generate() : MatrixMarket.read(file);
            if (file != null) {
                warnIfCut(file);
            }
            print("%d x %d, %d entries", matrix.height(), matrix.width(), matrix.entries());
            PDoubleArray x =
                    PArray.indices(matrix.width()).mapToDouble(j -> 1 + j % 7).materialize();
            run(matrix, x);
            explain("the product", () -> matrix.times(x).explain());
        }
    }

    @Command(name = "smvm", description = "Multiplies a sparse matrix by x[j] = 1 + j %% 7.")
    static final class Product extends MatrixProgram {
        @Option(names = "--rows", description = "Rows of the generated matrix.")
        int rows = 200_000;

        @Override
        SparseMatrix generate() {
            return Generated.matrix(rows);
        }

        @Override
        void run(SparseMatrix matrix, PDoubleArray x) {
            print("2-norm of A x: %.12g", Vectors.norm(matrix.times(x).materialize()));
        }
    }

    @Command(name = "cg", description = "Solves A x = b by conjugate gradients, for b[j] = 1 + j %% 7.")
    static final class Solve extends MatrixProgram {
        private static final double TOLERANCE = 1e-10;

        @Option(names = "--side", description = "Side of the grid whose Laplacian is the generated matrix.")
        int side = 300;

        @Option(names = "--steps", description = "The most steps to take.")
        int steps = 10_000;

        @Override
        SparseMatrix generate() {
            return Generated.laplacian(side);
        }

        @Override
        void run(SparseMatrix matrix, PDoubleArray b) {
            ConjugateGradient.Solution solution =
                    ConjugateGradient.solve(matrix, b, TOLERANCE, steps, progressBy("step"));
            PDoubleArray residual = Vectors.addScaled(b, -1, matrix.times(solution.x()));
            print("2-norm of x: %.8g, after %d steps", Vectors.norm(solution.x()), solution.steps());
            print("2-norm of b - A x: %.2e", Vectors.norm(residual));
            if (!solution.converged()) {
                throw new IllegalArgumentException("no convergence in " + solution.steps()
                        + " steps; the matrix must be symmetric and positive definite, and may need more --steps");
            }
            explain("an update", () -> Vectors.addScaled(b, 1, solution.x()).explain());
        }
    }
}
