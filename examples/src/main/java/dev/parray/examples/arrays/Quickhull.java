package dev.parray.examples.arrays;

import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.PIntArray;
import dev.parray.task.Par;
import java.util.OptionalLong;

/** The convex hull by divide and conquer: parallel within each call, and across the calls. */
public final class Quickhull {
    private final double[] x;
    private final double[] y;

    public Quickhull(Points points) {
        x = points.x();
        y = points.y();
    }

    /** The positions of the hull's corners, clockwise. */
    public int[] corners() {
        if (x.length == 0) {
            return new int[0];
        }
        PDoubleArray axis = PArray.of(PArray.of(x).allMatch(value -> value == x[0]) ? y : x);
        int first = (int) axis.argMin().orElseThrow();
        int last = (int) axis.argMax().orElseThrow();
        if (first == last) {
            return new int[] {first};
        }
        return withoutStraights(
                around(PArray.indices(x.length), first, last, first).toArray());
    }

    /** The candidates on the left of the line from one point to another, lazily. */
    public PIntArray outside(PIntArray candidates, int from, int to) {
        return candidates.filter(point -> height(from, to, point) > 0);
    }

    /** The hull from {@code from}, which is included, to {@code to}, which is not. */
    private PIntArray between(PIntArray candidates, int from, int to) {
        PIntArray outside = outside(candidates, from, to).materialize();
        OptionalLong farthest =
                outside.mapToDouble(point -> height(from, to, point)).argMax();
        return farthest.isEmpty() ? PArray.of(from) : around(outside, from, outside.get(farthest.getAsLong()), to);
    }

    private PIntArray around(PIntArray candidates, int from, int via, int to) {
        return Par.both(() -> between(candidates, from, via), () -> between(candidates, via, to), PIntArray::append)
                .materialize();
    }

    /** Where several points are equally far out, the one that was picked may be in the middle of an edge. */
    private int[] withoutStraights(int[] hull) {
        int size = hull.length;
        return PArray.indices(size)
                .filter(i -> size == 2 || height(hull[(i + size - 1) % size], hull[(i + 1) % size], hull[i]) != 0)
                .map(i -> hull[i])
                .toArray();
    }

    /** Proportional to how far a point is on the left of a line. */
    private double height(int from, int to, int point) {
        return (x[to] - x[from]) * (y[point] - y[from]) - (y[to] - y[from]) * (x[point] - x[from]);
    }
}
