package dev.parray;

/** Equal parts of a range of doubles. Each edge between two is the double that is nearest to its exact place. */
final class Intervals {
    /** Scaling by a power of two is exact, and this one keeps the widest ranges from overflowing. */
    private static final double SHRINK = 0x1p-33;

    private Intervals() {}

    /** The number of the part that each value lies in, or {@code parts} for one that lies in none. */
    static PIntArray numbersOf(PDoubleArray values, double low, double high, int parts) {
        double scale = Double.isFinite(Math.max(-low, high) * 4 * parts) ? 1 : SHRINK;
        double origin = low * scale;
        double width = high * scale - origin;
        double[] edges = new double[parts + 1];
        for (int edge = 1; edge < parts; edge++) {
            edges[edge] = weightedMean(origin, parts - edge, high * scale, edge) / scale;
        }
        edges[0] = low;
        edges[parts] = high;
        return values.mapToInt(x -> {
            if (!(x >= low && x < high)) {
                return parts;
            }
            // Rounding may put a value on the wrong side of an edge, but cannot pick the wrong edge.
            int nearest = (int) ((x * scale - origin) * parts / width + 0.5);
            return x < edges[nearest] ? nearest - 1 : nearest;
        });
    }

    /** Keeps what each operation rounds away, and so works with twice the digits of a double. */
    private static double weightedMean(double one, double oneWeight, double other, double otherWeight) {
        double left = one * oneWeight;
        double right = other * otherWeight;
        double sum = left + right;
        double rightPart = sum - left;
        double lost = (left - (sum - rightPart)) + (right - rightPart);
        lost += Math.fma(one, oneWeight, -left) + Math.fma(other, otherWeight, -right);
        double weights = oneWeight + otherWeight;
        double mean = sum / weights;
        return mean + (Math.fma(-mean, weights, sum) + lost) / weights;
    }
}
