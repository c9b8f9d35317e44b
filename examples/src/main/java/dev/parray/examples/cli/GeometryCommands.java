package dev.parray.examples.cli;

import dev.parray.PArray;
import dev.parray.examples.arrays.KMeans;
import dev.parray.examples.arrays.Points;
import dev.parray.examples.arrays.Quickhull;
import dev.parray.examples.input.Generated;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The drivers of the programs over points in the plane. */
final class GeometryCommands {
    private GeometryCommands() {}

    abstract static class PointsProgram extends Program {
        @Option(names = "--points", description = "How many points to generate.")
        int count = 1_000_000;

        final void printPoint(Points points, int index) {
            print("%10.6f %10.6f", points.x()[index], points.y()[index]);
        }
    }

    @Command(name = "quickhull", description = "Prints the convex hull of random points.")
    static final class Hull extends PointsProgram {
        @Override
        void run() {
            Points points = Generated.points(count);
            Quickhull hull = new Quickhull(points);
            int[] corners = hull.corners();
            print("%d points, %d corners, clockwise:", count, corners.length);
            for (int corner : corners) {
                printPoint(points, corner);
            }
            explain(
                    "the first split",
                    () -> hull.outside(PArray.indices(count), corners[0], corners[corners.length / 2])
                            .explain());
        }
    }

    @Command(name = "kmeans", description = "Prints the centres that k-means finds in random points.")
    static final class Cluster extends PointsProgram {
        @Option(names = "--clusters", description = "How many centres to find.")
        int clusters = 16;

        @Option(names = "--steps", description = "The most steps to take.")
        int steps = 100;

        @Override
        void run() {
            if (clusters > count) {
                throw new IllegalArgumentException(count + " points cannot make " + clusters + " clusters");
            }
            Points points = Generated.points(count);
            KMeans.Clusters found = KMeans.cluster(points, Generated.points(clusters), steps, progressBy("step"));
            print("%d points, %d centres after %d steps:", count, clusters, found.steps());
            for (int centre = 0; centre < clusters; centre++) {
                printPoint(found.centres(), centre);
            }
            explain(
                    "the nearest centres",
                    () -> KMeans.nearestCentres(points, found.centres()).explain());
        }
    }
}
