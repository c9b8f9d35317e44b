package dev.parray;

/** Equal parts of a range of doubles. Each edge between two is a double that is nearest to its exact place. */
final class Intervals {
    /** Scaling by a power of two is exact, and this one keeps the widest ranges from overflowing. */
    private static final double SHRINK = 0x1p-33;

    /** And this one keeps the narrowest from underflowing. */
    private static final double STRETCH = 0x1p500;

    /** Adding this to a smaller number rounds it to a whole one. */
    private static final double ROUNDER = 0x1p52;

    /** A number with twice the digits of a double: a multiple of some grain, and the rest. */
    private record Precise(double coarse, double fine) {
        /** {@code (one * oneWeight + other * otherWeight) / divisor}, keeping what each operation rounds away. */
        static Precise of(
                double one, double oneWeight, double other, double otherWeight, double divisor, double grain) {
            double left = one * oneWeight;
            double right = other * otherWeight;
            double sum = left + right;
            double rightPart = sum - left;
            double lost = (left - (sum - rightPart)) + (right - rightPart);
            lost += Math.fma(one, oneWeight, -left) + Math.fma(other, otherWeight, -right);
            double quotient = sum / divisor;
            double coarse = Math.rint(quotient / grain) * grain;
            return new Precise(coarse, (quotient - coarse) + (Math.fma(-quotient, divisor, sum) + lost) / divisor);
        }
    }

    private Intervals() {}

    /** The number of the part that each value lies in, or {@code parts} for one that lies in none. */
    static PIntArray numbersOf(PDoubleArray values, double low, double high, int parts) {
        double magnitude = Math.max(-low, high);
        double scale = magnitude < 1 / STRETCH ? STRETCH : Double.isFinite(magnitude * 4 * parts) ? 1 : SHRINK;
        double unscale = 1 / scale;
        double start = low * scale;
        double end = high * scale;
        double partsPerUnit = parts / (end - start);
        // Edges are counted from the one nearest to zero, so that no digits cancel. Sums of grains are exact.
        double pivot = Math.clamp(Math.rint(-start * partsPerUnit), 0, parts);
        double grain = 2 * Math.ulp(magnitude * scale);
        Precise origin = Precise.of(start, parts - pivot, end, pivot, parts, grain);
        Precise step = Precise.of(start, -1, end, 1, parts, grain);
        return values.mapToInt(x -> {
            // Rounding may put a value on the wrong side of an edge, but cannot pick the wrong edge.
            double nearest = ((x * scale - start) * partsPerUnit + ROUNDER) - ROUNDER;
            // Working the edge out is faster than a gather from a table.
            double steps = nearest - pivot;
            double edge = Math.fma(steps, step.coarse, origin.coarse) + Math.fma(steps, step.fine, origin.fine);
            int part = (int) (x < edge * unscale ? nearest - 1 : nearest);
            return x >= low && x < high ? Math.min(Math.max(part, 0), parts - 1) : parts;
        });
    }
}
