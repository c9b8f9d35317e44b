package dev.parray.benchmarks.harness;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Repeatable pseudo-random inputs that are quick to make and that the native peers can make too. */
public final class Inputs {
    static final String DATA_PROPERTY = "benchmark.data";

    private static final int CACHE_LINE = 64;

    private Inputs() {}

    private interface Filler {
        void fill(int from, int to);
    }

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
        fill(n, (from, to) -> {
            for (int i = from; i < to; i++) {
                values[i] = below(bound, seed, i);
            }
        });
        return values;
    }

    /** Uniform in {@code [0, bound)}. */
    public static long[] longs(int n, int seed, int bound) {
        long[] values = new long[n];
        fill(n, (from, to) -> {
            for (int i = from; i < to; i++) {
                values[i] = below(bound, seed, i);
            }
        });
        return values;
    }

    /** Uniform in {@code [0, 1)}. */
    public static float[] floats(int n, int seed) {
        float[] values = new float[n];
        fill(n, (from, to) -> {
            for (int i = from; i < to; i++) {
                values[i] = (bits(seed, i) >>> 40) * 0x1p-24f;
            }
        });
        return values;
    }

    /** Uniform in {@code [0, 1)}. */
    public static double[] doubles(int n, int seed) {
        double[] values = new double[n];
        fill(n, (from, to) -> {
            for (int i = from; i < to; i++) {
                values[i] = (bits(seed, i) >>> 11) * 0x1p-53;
            }
        });
        return values;
    }

    public static byte[] bytes(int n, int seed) {
        byte[] values = new byte[n];
        fill(n, (from, to) -> {
            for (int i = from; i < to; i++) {
                values[i] = (byte) below(256, seed, i);
            }
        });
        return values;
    }

    /** A copy outside the heap, aligned to a cache line as the native peers' inputs are, and freed once unreachable. */
    public static MemorySegment offHeap(MemorySegment values) {
        return Arena.ofAuto().allocate(values.byteSize(), CACHE_LINE).copyFrom(values);
    }

    /** One value, uniform in {@code [0, bound)}. */
    public static int below(int bound, int seed, int position) {
        return (int) (((bits(seed, position) >>> 32) * bound) >>> 32);
    }

    /** Uses threads of its own, since a stream or the gang would be warmed, or its profile spoilt, before it is timed. */
    private static void fill(int n, Filler filler) {
        if (n < Case.HUGE) {
            filler.fill(0, n);
            return;
        }
        int threads = Runtime.getRuntime().availableProcessors();
        List<CompletableFuture<Void>> shares = new ArrayList<>();
        for (long share = 0; share < threads; share++) {
            int from = (int) (n * share / threads);
            int to = (int) (n * (share + 1) / threads);
            shares.add(CompletableFuture.runAsync(() -> filler.fill(from, to), task -> new Thread(task).start()));
        }
        shares.forEach(CompletableFuture::join);
    }
}
