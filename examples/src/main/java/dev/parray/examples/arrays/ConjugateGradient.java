package dev.parray.examples.arrays;

import dev.parray.PArray;
import dev.parray.PDoubleArray;
import java.util.function.IntConsumer;

/** Solves {@code A x = b} for a symmetric, positive definite A. Every step writes into the same four arrays. */
public final class ConjugateGradient {
    private ConjugateGradient() {}

    /** Where the iteration ended, and whether that was within the tolerance. */
    public record Solution(PDoubleArray x, int steps, boolean converged) {}

    /**
     * Iterates until the residual is {@code tolerance} times as long as {@code b}, or for {@code maxSteps}.
     *
     * @throws IllegalArgumentException if the matrix is not square, or proves not to be positive definite
     */
    public static Solution solve(
            SparseMatrix matrix, PDoubleArray b, double tolerance, int maxSteps, IntConsumer progress) {
        if (matrix.height() != matrix.width()) {
            throw new IllegalArgumentException(
                    "the matrix is " + matrix.height() + " x " + matrix.width() + ", not square");
        }
        double[] solution = new double[matrix.width()];
        double[] residual = b.toArray();
        double[] direction = b.toArray();
        double[] product = new double[matrix.width()];
        // These are views, so they see what each step writes.
        PDoubleArray x = PArray.of(solution);
        PDoubleArray r = PArray.of(residual);
        PDoubleArray p = PArray.of(direction);
        PDoubleArray q = PArray.of(product);

        double error = Vectors.dot(r, r);
        double goal = error * tolerance * tolerance;
        int steps = 0;
        while (error > goal && steps < maxSteps) {
            matrix.times(p).into(product);
            double curvature = Vectors.dot(p, q);
            if (curvature <= 0) {
                throw new IllegalArgumentException("the matrix is not positive definite");
            }
            Vectors.addScaled(x, error / curvature, p).into(solution);
            Vectors.addScaled(r, -error / curvature, q).into(residual);
            double previous = error;
            error = Vectors.dot(r, r);
            Vectors.addScaled(r, error / previous, p).into(direction);
            progress.accept(++steps);
        }
        return new Solution(x, steps, Double.isFinite(error) && error <= goal);
    }
}
