package dev.parray;

import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.jit.ir.Type;

/**
 * Counter-based random numbers: SplitMix64's hash, mapped over a range. Everything here is plain arithmetic with no
 * branch, so it fuses, runs as SIMD, and gives the same bits on every machine, which {@link Math#log} need not.
 */
final class RandomArrays {
    /** 2^64 divided by the golden ratio, made odd. */
    private static final long COUNTER_STEP = 0x9e3779b97f4a7c15L;

    private static final long BITS_OF_ONE = 0x3ff0000000000000L;
    private static final long BITS_OF_ROOT_HALF = 0x3fe6a09e667f3bcdL;
    private static final int FRACTION_BITS = 52;
    private static final double LOG_TWO = 0.6931471805599453;

    private RandomArrays() {}

    static PLongArray longs(long length, long seed) {
        return counters(length, seed, 1).map(counter -> hash(counter));
    }

    static PDoubleArray doubles(long length, long seed) {
        return counters(length, seed, 2).mapToDouble(counter -> fraction(hash(counter)));
    }

    static PDoubleArray gaussians(long length, long seed) {
        return counters(length, seed, 3).mapToDouble(counter -> gaussian(hash(counter)));
    }

    /**
     * The seed is hashed too, so that no simple relation between two seeds makes their arrays overlap. It is hashed once
     * more for each further {@code kind} of array, so that the kinds are unrelated as well.
     */
    private static PLongArray counters(long length, long seed, int kind) {
        long first = seed;
        for (int round = 0; round < kind; round++) {
            first = hash(first + COUNTER_STEP);
        }
        return new PLongArray(Nodes.range(Type.LONG, first, COUNTER_STEP, Sources.checkLength(length)));
    }

    private static long hash(long counter) {
        long bits = (counter ^ (counter >>> 30)) * 0xbf58476d1ce4e5b9L;
        bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
        return bits ^ (bits >>> 31);
    }

    /** In [0, 1). Most CPUs have no vector conversion from long, so this fills in the fraction of a double. */
    private static double fraction(long bits) {
        return Double.longBitsToDouble(BITS_OF_ONE | (bits >>> (Long.SIZE - FRACTION_BITS))) - 1;
    }

    /** The Box-Muller transform. The sine of half a turn has the distribution of the usual cosine of a whole one. */
    private static double gaussian(long bits) {
        double radius = Math.sqrt(-2 * log(1 - fraction(bits)));
        return radius * sin(Math.PI * (fraction(hash(bits + COUNTER_STEP)) - 0.5));
    }

    /** For a positive normal number: splits off a power of two, and sums the series of 2 atanh for the rest. */
    static double log(double value) {
        long bits = Double.doubleToRawLongBits(value);
        long exponent = (bits - BITS_OF_ROOT_HALF) >> FRACTION_BITS;
        double nearOne = Double.longBitsToDouble(bits - (exponent << FRACTION_BITS));
        double ratio = (nearOne - 1) / (nearOne + 1);
        double square = ratio * ratio;
        double series = 1.0 / 15 + square * (1.0 / 17 + square * (1.0 / 19));
        series = 1.0 / 9 + square * (1.0 / 11 + square * (1.0 / 13 + square * series));
        series = 1 + square * (1.0 / 3 + square * (1.0 / 5 + square * (1.0 / 7 + square * series)));
        return (int) exponent * LOG_TWO + 2 * ratio * series;
    }

    /** For an angle within a quarter turn of zero: the Taylor series. */
    static double sin(double angle) {
        double square = angle * angle;
        double series = 1.0 / 1307674368000.0 - square * (1.0 / 355687428096000.0 - square * (1.0 / 121645100408832e3));
        series = 1.0 / 362880 - square * (1.0 / 39916800 - square * (1.0 / 6227020800.0 - square * series));
        return angle * (1 - square * (1.0 / 6 - square * (1.0 / 120 - square * (1.0 / 5040 - square * series))));
    }
}
