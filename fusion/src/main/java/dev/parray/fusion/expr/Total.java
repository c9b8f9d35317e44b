package dev.parray.fusion.expr;

import java.math.BigInteger;
import java.util.concurrent.atomic.AtomicLong;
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
    /** Scaled by this, no number of doubles can overflow their sum. */
    public static final double SHRINK = 0x1p-64;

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

    /** The low half of an integer sum, as a signed long. What that leaves out, in units of 2^64, goes to {@code rest}. */
    public long splitSum(AtomicLong rest) {
        if (extra != bits >> 63) {
            rest.addAndGet(extra - (bits >> 63));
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
