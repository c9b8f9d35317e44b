package dev.parray.benchmarks.programs;

import dev.parray.examples.arrays.Points;
import java.util.Arrays;
import java.util.List;

/** Quickhull and k-means by hand, for points in general position. */
final class GeometryRivals {
    private final double[] x;
    private final double[] y;

    GeometryRivals(Points points) {
        x = points.x();
        y = points.y();
    }

    int[] hull(Split split) {
        int[] all = new int[x.length];
        int[] extremes = Split.join(split.map(x.length, (from, to) -> {
            for (int i = from; i < to; i++) {
                all[i] = i;
            }
            return extremes(all, from, to);
        }));
        int[] ends = extremes(extremes, 0, extremes.length);
        return Split.join(List.of(between(split, all, ends[0], ends[1]), between(split, all, ends[1], ends[0])));
    }

    private int[] extremes(int[] points, int from, int to) {
        int left = points[from];
        int right = left;
        for (int i = from; i < to; i++) {
            if (x[points[i]] < x[left]) {
                left = points[i];
            } else if (x[points[i]] > x[right]) {
                right = points[i];
            }
        }
        return new int[] {left, right};
    }

    /** One loop keeps the points outside a line and finds the farthest. */
    private int[] between(Split split, int[] candidates, int start, int end) {
        List<Outside> parts = split.map(candidates.length, (from, to) -> new Outside(candidates, start, end, from, to));
        Outside best = parts.stream()
                .reduce((one, other) -> other.height > one.height ? other : one)
                .orElseThrow();
        if (best.height == 0) {
            return new int[] {start};
        }
        int[] outside = Split.join(parts.stream().map(part -> part.points).toList());
        return Split.join(
                List.of(between(split, outside, start, best.farthest), between(split, outside, best.farthest, end)));
    }

    private final class Outside {
        final int[] points;
        final int farthest;
        final double height;

        Outside(int[] candidates, int start, int end, int from, int to) {
            double across = x[end] - x[start];
            double up = y[end] - y[start];
            int[] kept = new int[to - from];
            int count = 0;
            int best = start;
            double greatest = 0;
            for (int i = from; i < to; i++) {
                int point = candidates[i];
                double above = across * (y[point] - y[start]) - up * (x[point] - x[start]);
                kept[count] = point;
                count += above > 0 ? 1 : 0;
                if (above > greatest) {
                    greatest = above;
                    best = point;
                }
            }
            points = Arrays.copyOf(kept, count);
            farthest = best;
            height = greatest;
        }
    }

    /** One loop a step assigns the points and adds them up. Gives the centres' x. */
    double[] cluster(Split split, Points first, int steps) {
        double[] centreX = first.x().clone();
        double[] centreY = first.y().clone();
        for (int step = 0; step < steps; step++) {
            double[] sums = split.sums(x.length, (from, to) -> assign(centreX, centreY, from, to));
            Arrays.setAll(centreX, centre -> sums[3 * centre] / sums[3 * centre + 2]);
            Arrays.setAll(centreY, centre -> sums[3 * centre + 1] / sums[3 * centre + 2]);
        }
        return centreX;
    }

    private double[] assign(double[] centreX, double[] centreY, int from, int to) {
        double[] sums = new double[3 * centreX.length];
        for (int i = from; i < to; i++) {
            int best = 0;
            double bestDistance = Double.MAX_VALUE;
            for (int k = 0; k < centreX.length; k++) {
                double distance = (x[i] - centreX[k]) * (x[i] - centreX[k]) + (y[i] - centreY[k]) * (y[i] - centreY[k]);
                if (distance < bestDistance) {
                    bestDistance = distance;
                    best = k;
                }
            }
            sums[3 * best] += x[i];
            sums[3 * best + 1] += y[i];
            sums[3 * best + 2]++;
        }
        return sums;
    }
}
