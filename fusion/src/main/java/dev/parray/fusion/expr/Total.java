package dev.parray.fusion.expr;

import java.math.BigInteger;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The result of a reduction, over a whole array or a part of it.
 *
 * @param count the number of elements, for a count or a counted sum; otherwise above zero if there was an element, except
 *     for the plain sums, which leave it unset
 * @param bits the value, if it is a number: an integer, or the raw bits of a float or a double; a floating sum is a double
 * @param extra the upper 64 bits of an integer sum, the position that an arg-min or arg-max found, or what
 *     {@link #shrunkSum} needs
 * @param reference the value, if it is an object
 */
public record Total(
        long count, long bits, long extra, @Nullable Object reference) {
    public static final Total NOTHING = ofCount(0);

    /** Scaled by this, no number of doubles can overflow their sum. */
    public static final double SHRINK = 0x1p-64;

    public static Total ofCount(long count) {
        return new Total(count, 0, 0, null);
    }

    /** The totals of the reductions in one loop, as one. That of a single reduction is its own. */
    public static Total of(Total[] parts) {
        return parts.length == 1 ? parts[0] : new Total(0, 0, 0, parts);
    }

    /** What {@link #of} was given, for a loop that has several reductions. */
    public Total[] parts() {
        return (Total[]) Objects.requireNonNull(reference);
    }

    public boolean isEmpty() {
        return count == 0;
    }

    public int asInt() {
        return (int) bits;
    }

    public float asFloat() {
        return Float.intBitsToFloat((int) bits);
    }

    public double asDouble() {
        return Double.longBitsToDouble(bits);
    }

    /** An integer sum; throws {@link ArithmeticException} if it does not fit a long. */
    public long exactSum() {
        if (extra != bits >> 63) {
            throw new ArithmeticException("the sum " + wideSum() + " does not fit a long");
        }
        return bits;
    }

    /** The mean of a counted sum of integers that is not empty, however large the sum. */
    public double integerAverage() {
        return ((double) (extra - (bits >> 63)) * 0x1p64 + (double) bits) / (double) count;
    }

    /** A counted sum of floats or doubles times {@link #SHRINK}, which is finite if all the elements are. */
    public double shrunkSum() {
        return Double.isFinite(asDouble()) ? asDouble() * SHRINK : Double.longBitsToDouble(extra);
    }

    /** The mean of a counted sum of floats or doubles that is not empty, however large the sum. */
    public double floatingAverage() {
        return Double.isFinite(asDouble()) ? asDouble() / (double) count : shrunkSum() / (double) count / SHRINK;
    }

    private BigInteger wideSum() {
        return BigInteger.valueOf(extra - (bits >> 63)).shiftLeft(64).add(BigInteger.valueOf(bits));
    }
}
