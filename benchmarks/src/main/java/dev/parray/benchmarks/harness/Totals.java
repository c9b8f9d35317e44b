package dev.parray.benchmarks.harness;

/** Combiners for peers that collect into arrays of totals. */
public final class Totals {
    private Totals() {}

    public static void add(long[] totals, long[] more) {
        for (int i = 0; i < totals.length; i++) {
            totals[i] += more[i];
        }
    }

    public static void add(double[] totals, double[] more) {
        for (int i = 0; i < totals.length; i++) {
            totals[i] += more[i];
        }
    }
}
