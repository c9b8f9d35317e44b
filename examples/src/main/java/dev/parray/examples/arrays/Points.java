package dev.parray.examples.arrays;

/** Points in the plane, as a column for each coordinate. */
@SuppressWarnings("ArrayRecordComponent") // Lambdas index the columns, and nothing compares two of these.
public record Points(double[] x, double[] y) {
    public Points {
        if (x.length != y.length) {
            throw new IllegalArgumentException("there are " + x.length + " of x, but " + y.length + " of y");
        }
    }

    public int count() {
        return x.length;
    }
}
