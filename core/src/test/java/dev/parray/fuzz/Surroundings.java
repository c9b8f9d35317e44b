package dev.parray.fuzz;

import dev.parray.function.PLongUnaryOperator;
import java.util.Random;

/** What generated lambdas capture, read and call. Every array has {@link #LENGTH} elements. */
public final class Surroundings {
    public static final int LENGTH = 128;
    public static final int[] PRIMES = {2, 3, 5, 7, 11, 13, 17, 19};

    public int intField;
    public long longField;
    public float floatField;
    public double doubleField;
    public final boolean flag;
    public final int[] ints;
    public final long[] longs;
    public final float[] floats;
    public final double[] doubles;
    public final byte[] bytes = new byte[LENGTH];
    public final short[] shorts = new short[LENGTH];
    public final char[] chars = new char[LENGTH];
    public final boolean[] flags = new boolean[LENGTH];
    /** The last row is null. */
    public final double[][] rows = new double[8][];

    public final Pair pair;
    /** Null half of the time. */
    public final Pair maybe;

    public final PLongUnaryOperator function;

    public record Pair(double real, long whole) {
        public Pair plus(Pair other) {
            return new Pair(real + other.real, whole + other.whole);
        }
    }

    /** An object for a lambda to create and change. */
    public static final class Tally {
        public long total;

        public void addIfOdd(long value) {
            if ((value & 1) != 0) {
                total += value;
            }
        }
    }

    Surroundings(Random random) {
        intField = Numeric.INT.value(random).intValue();
        longField = Numeric.LONG.value(random).longValue();
        floatField = Numeric.FLOAT.value(random).floatValue();
        doubleField = Numeric.DOUBLE.value(random).doubleValue();
        flag = random.nextBoolean();
        ints = (int[]) Numeric.INT.array(random, LENGTH);
        longs = (long[]) Numeric.LONG.array(random, LENGTH);
        floats = (float[]) Numeric.FLOAT.array(random, LENGTH);
        doubles = (double[]) Numeric.DOUBLE.array(random, LENGTH);
        for (int i = 0; i < LENGTH; i++) {
            bytes[i] = (byte) random.nextInt();
            shorts[i] = (short) random.nextInt();
            chars[i] = (char) random.nextInt();
            flags[i] = random.nextBoolean();
        }
        for (int row = 0; row < rows.length - 1; row++) {
            rows[row] = (double[]) Numeric.DOUBLE.array(random, LENGTH);
        }
        pair = new Pair(doubles[0], longs[0]);
        maybe = random.nextBoolean() ? null : new Pair(doubles[1], longs[1]);
        long factor = longs[2];
        function = value -> value * factor + 1;
    }
}
