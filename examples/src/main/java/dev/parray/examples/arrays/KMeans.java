package dev.parray.examples.arrays;

import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.PIntArray;
import dev.parray.PLongArray;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** Lloyd's algorithm. The search for the nearest centre is a plain loop, and runs for a vector of points at once. */
public final class KMeans {
    private KMeans() {}

    /** Where the centres ended. */
    public record Clusters(Points centres, int steps) {}

    /** Moves each centre to the mean of its points until none moves, or for {@code maxSteps}. */
    public static Clusters cluster(Points points, Points firstCentres, int maxSteps, IntConsumer progress) {
        int[] assigned = new int[points.count()];
        PIntArray keys = PArray.of(assigned);
        Points centres = firstCentres;
        int steps = 0;
        boolean moved = true;
        while (moved && steps < maxSteps) {
            nearestCentres(points, centres).into(assigned);
            PLongArray sizes = keys.histogram(centres.count());
            Points next = new Points(
                    means(points.x(), keys, sizes, centres.x()), means(points.y(), keys, sizes, centres.y()));
            moved = !Arrays.equals(next.x(), centres.x()) || !Arrays.equals(next.y(), centres.y());
            centres = next;
            progress.accept(++steps);
        }
        return new Clusters(centres, steps);
    }

    /** For each point, lazily. The first centre wins a tie. */
    public static PIntArray nearestCentres(Points points, Points centres) {
        return PArray.indices(points.count()).map(i -> nearest(points.x()[i], points.y()[i], centres));
    }

    private static int nearest(double x, double y, Points centres) {
        int nearest = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int centre = 0; centre < centres.count(); centre++) {
            double across = x - centres.x()[centre];
            double up = y - centres.y()[centre];
            double squared = across * across + up * up;
            if (squared < least) {
                least = squared;
                nearest = centre;
            }
        }
        return nearest;
    }

    /** A centre with no points stays where it was. */
    private static double[] means(double[] coordinates, PIntArray keys, PLongArray sizes, double[] before) {
        PDoubleArray sums = PArray.of(coordinates).reduceByIndex(keys, before.length, 0, Double::sum);
        return PArray.indices(before.length)
                .mapToDouble(centre -> sizes.get(centre) == 0 ? before[centre] : sums.get(centre) / sizes.get(centre))
                .toArray();
    }
}
