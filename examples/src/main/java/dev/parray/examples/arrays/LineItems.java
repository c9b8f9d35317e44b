package dev.parray.examples.arrays;

import java.time.LocalDate;

/**
 * The columns of TPC-H's {@code lineitem} table that {@link TpchQueries} reads.
 *
 * @param shipDate as {@link #day} gives it
 * @param returnFlag A, N or R, in ASCII
 * @param lineStatus F or O, in ASCII
 */
@SuppressWarnings("ArrayRecordComponent") // Lambdas index the columns, and nothing compares two of these.
public record LineItems(
        double[] quantity,
        double[] price,
        double[] discount,
        double[] tax,
        int[] shipDate,
        byte[] returnFlag,
        byte[] lineStatus) {
    /** The days from 1970 to a date such as {@code 1994-01-01}. */
    public static int day(String date) {
        return (int) LocalDate.parse(date).toEpochDay();
    }

    public int count() {
        return quantity.length;
    }
}
