package dev.parray.benchmarks.programs;

import dev.parray.PIntArray;
import dev.parray.PNested;
import dev.parray.examples.arrays.PageRank;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/** The matrix and graph programs by hand, over compressed sparse rows. */
final class SparseRivals {
    private static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);

    private final int size;
    private final int[] offsets;
    private final int[] columns;

    SparseRivals(PNested<PIntArray> rows) {
        size = (int) rows.count();
        offsets = rows.offsets().mapToInt(offset -> (int) offset).toArray();
        columns = rows.flatten().toArray();
    }

    double[] product(Split split, double[] values, double[] x, double[] y) {
        split.forEach(size, (from, to) -> {
            for (int row = from; row < to; row++) {
                y[row] = rowTimes(row, values, x);
            }
        });
        return y;
    }

    private double rowTimes(int row, double[] values, double[] x) {
        double sum = 0;
        for (int j = offsets[row]; j < offsets[row + 1]; j++) {
            sum += values[j] * x[columns[j]];
        }
        return sum;
    }

    /** Three loops a step, with each dot product inside the loop that makes its operand. */
    double[] conjugateGradient(Split split, double[] values, double[] b, int steps) {
        double[] x = new double[size];
        double[] r = b.clone();
        double[] p = b.clone();
        double[] q = new double[size];
        double error = update(x, r, p, q, 0, 0, size);
        for (int step = 0; step < steps; step++) {
            double alpha = error
                    / split.sum(size, (from, to) -> {
                        double sum = 0;
                        for (int row = from; row < to; row++) {
                            q[row] = rowTimes(row, values, p);
                            sum += p[row] * q[row];
                        }
                        return sum;
                    });
            double next = split.sum(size, (from, to) -> update(x, r, p, q, alpha, from, to));
            double beta = next / error;
            error = next;
            split.forEach(size, (from, to) -> {
                for (int i = from; i < to; i++) {
                    p[i] = r[i] + beta * p[i];
                }
            });
        }
        return x;
    }

    private static double update(double[] x, double[] r, double[] p, double[] q, double alpha, int from, int to) {
        double error = 0;
        for (int i = from; i < to; i++) {
            x[i] += alpha * p[i];
            r[i] -= alpha * q[i];
            error += r[i] * r[i];
        }
        return error;
    }

    /** The rows are each vertex's predecessors. */
    double[] pageRank(Split split, double[] outDegrees, double tolerance) {
        double[] ranks = new double[size];
        double[] shares = new double[size];
        Arrays.fill(ranks, 1.0 / size);
        double change;
        do {
            double dangling = split.sum(size, (from, to) -> share(ranks, outDegrees, shares, from, to));
            double base = (1 - PageRank.DAMPING + PageRank.DAMPING * dangling) / size;
            change = split.sum(size, (from, to) -> pull(ranks, shares, base, from, to));
        } while (change > tolerance);
        return ranks;
    }

    private static double share(double[] ranks, double[] outDegrees, double[] shares, int from, int to) {
        double dangling = 0;
        for (int vertex = from; vertex < to; vertex++) {
            shares[vertex] = ranks[vertex] / outDegrees[vertex];
            dangling += outDegrees[vertex] == 0 ? ranks[vertex] : 0;
        }
        return dangling;
    }

    private double pull(double[] ranks, double[] shares, double base, int from, int to) {
        double change = 0;
        for (int vertex = from; vertex < to; vertex++) {
            double sum = 0;
            for (int j = offsets[vertex]; j < offsets[vertex + 1]; j++) {
                sum += shares[columns[j]];
            }
            double rank = base + PageRank.DAMPING * sum;
            change += Math.abs(rank - ranks[vertex]);
            ranks[vertex] = rank;
        }
        return change;
    }

    /** The rows are each vertex's successors. */
    int[] distances(Split split, int start) {
        int[] distances = new int[size];
        Arrays.fill(distances, -1);
        distances[start] = 0;
        int[] frontier = {start};
        while (frontier.length > 0) {
            int[] level = frontier;
            frontier = Split.join(split.map(level.length, (from, to) -> expand(split, level, distances, from, to)));
        }
        return distances;
    }

    private int[] expand(Split split, int[] level, int[] distances, int from, int to) {
        int distance = distances[level[0]] + 1;
        IntList found = new IntList();
        for (int i = from; i < to; i++) {
            for (int j = offsets[level[i]], end = offsets[level[i] + 1]; j < end; j++) {
                int vertex = columns[j];
                if (distances[vertex] < 0
                        && (split == Split.WHOLE || INTS.compareAndSet(distances, vertex, -1, distance))) {
                    distances[vertex] = distance;
                    found.add(vertex);
                }
            }
        }
        return found.toArray();
    }
}
