package dev.parray.examples.arrays;

import dev.parray.PDoubleArray;

/** The vector algebra that the matrix programs share. It works on a whole vector and on one row alike. */
public final class Vectors {
    private Vectors() {}

    public static double dot(PDoubleArray left, PDoubleArray right) {
        return left.zipWith(right, (x, y) -> x * y).sum();
    }

    /** {@code left + factor * right}, lazily. */
    public static PDoubleArray addScaled(PDoubleArray left, double factor, PDoubleArray right) {
        return left.zipWith(right, (x, y) -> x + factor * y);
    }

    /** The 2-norm, scaled so that no square overflows or vanishes. It reads the vector twice. */
    public static double norm(PDoubleArray vector) {
        double largest = vector.map(Math::abs).max().orElse(0);
        if (largest == 0 || !Double.isFinite(largest)) {
            return largest;
        }
        PDoubleArray scaled = vector.map(x -> x / largest);
        return largest * Math.sqrt(dot(scaled, scaled));
    }
}
