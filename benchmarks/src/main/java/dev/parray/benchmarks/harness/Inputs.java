package dev.parray.benchmarks.harness;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Optional;

/** Repeatable pseudo-random inputs that are quick to make and that the native peers can make too. */
public final class Inputs {
    static final String DATA_PROPERTY = "benchmark.data";

    private Inputs() {}

    /** The directory given as {@code --data}. */
    public static Optional<Path> dataDirectory() {
        return Optional.ofNullable(System.getProperty(DATA_PROPERTY)).map(Path::of);
    }

    /** SplitMix64's output at a position of the stream that {@code seed} names. */
    public static long bits(int seed, long position) {
        long z = (position + ((long) seed << 40) + 1) * 0x9E3779B97F4A7C15L;
        z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }

    /** Uniform in {@code [0, bound)}. */
    public static int[] ints(int n, int seed, int bound) {
        int[] values = new int[n];
        for (int i = 0; i < n; i++) {
            values[i] = below(bound, seed, i);
        }
        return values;
    }

    /** Uniform in {@code [0, bound)}. */
    public static long[] longs(int n, int seed, int bound) {
        long[] values = new long[n];
        for (int i = 0; i < n; i++) {
            values[i] = below(bound, seed, i);
        }
        return values;
    }

    /** Uniform in {@code [0, 1)}. */
    public static float[] floats(int n, int seed) {
        float[] values = new float[n];
        for (int i = 0; i < n; i++) {
            values[i] = (bits(seed, i) >>> 40) * 0x1p-24f;
        }
        return values;
    }

    /** Uniform in {@code [0, 1)}. */
    public static double[] doubles(int n, int seed) {
        double[] values = new double[n];
        for (int i = 0; i < n; i++) {
            values[i] = (bits(seed, i) >>> 11) * 0x1p-53;
        }
        return values;
    }

    public static byte[] bytes(int n, int seed) {
        byte[] values = new byte[n];
        for (int i = 0; i < n; i++) {
            values[i] = (byte) below(256, seed, i);
        }
        return values;
    }

    /** A copy outside the heap, freed once it is unreachable. */
    public static MemorySegment offHeap(MemorySegment values) {
        return Arena.ofAuto().allocate(values.byteSize(), Long.BYTES).copyFrom(values);
    }

    /** One value, uniform in {@code [0, bound)}. */
    public static int below(int bound, int seed, int position) {
        return (int) (((bits(seed, position) >>> 32) * bound) >>> 32);
    }
}
