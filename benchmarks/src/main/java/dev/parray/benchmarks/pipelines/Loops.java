package dev.parray.benchmarks.pipelines;

import java.util.Arrays;

/** The pipelines as plain loops over a range, which also finish the hand-written vector loops. */
final class Loops {
    private Loops() {}

    static long evenSquares(long[] values, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            if (values[i] % 2 == 0) {
                sum += values[i] * values[i];
            }
        }
        return sum;
    }

    static long tripledEvens(int from, int to) {
        long sum = 0;
        for (int x = from; x < to; x++) {
            if (x % 2 == 0) {
                sum += x * 3L;
            }
        }
        return sum;
    }

    static double dot(double[] a, double[] b, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    static double lengths(double[] xs, double[] ys, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += Math.sqrt(xs[i] * xs[i] + ys[i] * ys[i]);
        }
        return sum;
    }

    static double largestGap(float[] a, float[] b, int from, int to) {
        float largest = 0;
        for (int i = from; i < to; i++) {
            largest = Math.max(largest, Math.abs(a[i] - b[i]));
        }
        return largest;
    }

    static float cubic(float x) {
        return ((0.5f * x + 2f) * x - 3f) * x + 1f;
    }

    static float[] cubic(float[] values, float[] results, int from, int to) {
        for (int i = from; i < to; i++) {
            results[i] = cubic(values[i]);
        }
        return results;
    }

    static int countBetween(int[] values, int low, int high, int from, int to) {
        int count = 0;
        for (int i = from; i < to; i++) {
            if (values[i] >= low && values[i] < high) {
                count++;
            }
        }
        return count;
    }

    static int[] keepBelow(int[] values, int limit) {
        int[] kept = new int[values.length];
        int count = 0;
        for (int value : values) {
            if (value < limit) {
                kept[count++] = value;
            }
        }
        return Arrays.copyOf(kept, count);
    }
}
