package dev.parray;

/** Equal parts of a range of doubles. Each edge between two is the double that is nearest to its exact place. */
final class Intervals {
    /** Scaling by a power of two is exact, and this one keeps the widest ranges from overflowing. */
    private static final double SHRINK = 0x1p-33;

    /** And this one keeps the narrowest from underflowing. */
    private static final double STRETCH = 0x1p500;

    /** Adding this to a smaller number rounds it to a whole one. */
    private static final double ROUNDER = 0x1p52;

    private Intervals() {}

    /** The number of the part that each value lies in, or {@code parts} for one that lies in none. */
    static PIntArray numbersOf(PDoubleArray values, double low, double high, int parts) {
        double magnitude = Math.max(-low, high);
        double scale = magnitude < 1 / STRETCH ? STRETCH : Double.isFinite(magnitude * 4 * parts) ? 1 : SHRINK;
        double origin = low * scale;
        double end = high * scale;
        double partsPerUnit = parts / (end - origin);
        double share = 1.0 / parts;
        double unscale = 1 / scale;
        return values.mapToInt(x -> {
            // Rounding may put a value on the wrong side of an edge, but cannot pick the wrong edge.
            double nearest = ((x * scale - origin) * partsPerUnit + ROUNDER) - ROUNDER;
            // Working the edge out again is faster than a gather from a table.
            double edge = weightedMean(origin, parts - nearest, end, nearest, share) * unscale;
            return x >= low && x < high
                    ? Math.min(Math.max((int) (x < edge ? nearest - 1 : nearest), 0), parts - 1)
                    : parts;
        });
    }

    /**
     * Keeps what each operation rounds away, and so works with twice the digits of a double.
     *
     * @param share one over the sum of the weights
     */
    private static double weightedMean(double one, double oneWeight, double other, double otherWeight, double share) {
        double left = one * oneWeight;
        double right = other * otherWeight;
        double sum = left + right;
        double rightPart = sum - left;
        double lost = (left - (sum - rightPart)) + (right - rightPart);
        lost += Math.fma(one, oneWeight, -left) + Math.fma(other, otherWeight, -right);
        double weights = oneWeight + otherWeight;
        double mean = sum * share;
        return mean + (Math.fma(-mean, weights, sum) + lost) / weights;
    }
}
