package dev.parray.cases;

import java.lang.reflect.Array;
import java.util.List;

/** Tiny inputs skip the gang and the SIMD body, so each case also runs with its input repeated many times. */
final class Tiles {
    static final List<Integer> COUNTS = List.of(1, 33, 20_001);

    private Tiles() {}

    /** An array of any type, {@code count} times over. */
    @SuppressWarnings("unchecked") // The result has the tile's own class.
    static <A> A of(int count, A tile) {
        int length = Array.getLength(tile);
        A tiled = (A) Array.newInstance(tile.getClass().getComponentType(), length * count);
        for (int i = 0; i < count; i++) {
            System.arraycopy(tile, 0, tiled, i * length, length);
        }
        return tiled;
    }

    static int[] ints(int count, int... tile) {
        return of(count, tile);
    }

    static long[] longs(int count, long... tile) {
        return of(count, tile);
    }

    static double[] doubles(int count, double... tile) {
        return of(count, tile);
    }
}
