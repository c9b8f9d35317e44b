package dev.parray.examples.input;

import dev.parray.PArray;
import dev.parray.PIntArray;
import dev.parray.examples.arrays.Graph;
import dev.parray.examples.arrays.LineItems;
import dev.parray.examples.arrays.Muons;
import dev.parray.examples.arrays.Points;
import dev.parray.examples.arrays.SparseMatrix;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Inputs of any size, the same on every run. */
public final class Generated {
    private static final int EDGES_PER_VERTEX = 10;
    private static final double MUON_MASS = 0.106;

    private Generated() {}

    /** Ten edges a vertex. A few vertices have most of them, as on the web. */
    public static Graph graph(int vertices) {
        SplittableRandom random = new SplittableRandom(1);
        int edges = checkFits((long) vertices * EDGES_PER_VERTEX, "edges");
        return new Graph(PArray.range(0, vertices), skewed(random, edges, vertices), skewed(random, edges, vertices));
    }

    /** A square matrix with the pattern of {@link #graph}, so with very unequal rows. */
    public static SparseMatrix matrix(int rows) {
        Graph graph = graph(rows);
        return SparseMatrix.of(
                rows,
                rows,
                graph.sources(),
                graph.targets(),
                PArray.randomDoubles(graph.sources().count(), 2));
    }

    /** The five-point Laplacian of a square grid: symmetric and positive definite. */
    public static SparseMatrix laplacian(int side) {
        int size = checkFits(5L * side * side, "entries") / 5;
        IntStream.Builder rows = IntStream.builder();
        IntStream.Builder columns = IntStream.builder();
        for (int cell = 0; cell < size; cell++) {
            for (int other : new int[] {cell - side, cell - 1, cell, cell + 1, cell + side}) {
                if (other >= 0 && other < size && (other / side == cell / side || other % side == cell % side)) {
                    rows.add(cell);
                    columns.add(other);
                }
            }
        }
        PIntArray row = PArray.of(rows.build().toArray());
        PIntArray column = PArray.of(columns.build().toArray());
        return SparseMatrix.of(
                size,
                size,
                row,
                column,
                row.zipWith(column, (i, j) -> i == j ? 4 : -1).asDoubleArray());
    }

    /** Normally distributed around the origin. Fewer points are the first of more. */
    public static Points points(int count) {
        return new Points(gaussians(count, 1, 3), gaussians(count, 1, 4));
    }

    /** Close to TPC-H's distributions, though not the rows of its own generator. */
    public static LineItems lineItems(int rows) {
        SplittableRandom random = new SplittableRandom(5);
        int firstOrder = LineItems.day("1992-01-01");
        int lastOrder = LineItems.day("1998-08-02");
        int today = LineItems.day("1995-06-17");
        LineItems items = new LineItems(
                new double[rows],
                new double[rows],
                new double[rows],
                new double[rows],
                new int[rows],
                new byte[rows],
                new byte[rows]);
        for (int row = 0; row < rows; row++) {
            int shipped = random.nextInt(firstOrder, lastOrder + 1) + random.nextInt(1, 122);
            int received = shipped + random.nextInt(1, 31);
            items.quantity()[row] = random.nextInt(1, 51);
            items.price()[row] = items.quantity()[row] * random.nextInt(90_000, 210_000) / 100;
            items.discount()[row] = random.nextInt(11) / 100.0;
            items.tax()[row] = random.nextInt(9) / 100.0;
            items.shipDate()[row] = shipped;
            items.returnFlag()[row] = (byte) (received > today ? 'N' : random.nextBoolean() ? 'R' : 'A');
            items.lineStatus()[row] = (byte) (shipped > today ? 'O' : 'F');
        }
        return items;
    }

    /** Words of five letters on average, a dozen to a line. */
    public static byte[] text(int bytes) {
        SplittableRandom random = new SplittableRandom(6);
        byte[] text = new byte[bytes];
        for (int i = 0; i < bytes; i++) {
            int draw = random.nextInt(72);
            text[i] = (byte) (draw == 0 ? '\n' : draw < 14 ? ' ' : 'a' + draw % 26);
        }
        return text;
    }

    /** Events of four muons on average: many have none, and a few have dozens. */
    public static Muons muons(int events) {
        SplittableRandom random = new SplittableRandom(7);
        int[] offsets = new int[checkFits(events + 1L, "events")];
        for (int event = 0; event < events; event++) {
            offsets[event + 1] = checkFits(offsets[event] + (long) (4.5 * random.nextExponential()), "muons");
        }
        int count = offsets[events];
        double[] px = gaussians(count, 20, 8);
        double[] py = gaussians(count, 20, 9);
        double[] pz = gaussians(count, 40, 10);
        double[] energy = new double[count];
        Arrays.setAll(energy, i -> Math.sqrt(px[i] * px[i] + py[i] * py[i] + pz[i] * pz[i] + MUON_MASS * MUON_MASS));
        return new Muons(
                offsets,
                px,
                py,
                pz,
                energy,
                random.ints(count, 0, 2).map(bit -> 2 * bit - 1).toArray());
    }

    /** A rod at 0 degrees, but for its middle third at 100. */
    public static double[] rod(int cells) {
        double[] heat = new double[cells];
        Arrays.fill(heat, cells / 3, cells - cells / 3, 100);
        return heat;
    }

    private static PIntArray skewed(SplittableRandom random, int count, int bound) {
        return PArray.of(random.doubles(count)
                .mapToInt(draw -> (int) (draw * draw * draw * bound))
                .toArray());
    }

    private static double[] gaussians(int count, double deviation, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double[] values = new double[count];
        Arrays.setAll(values, _ -> deviation * random.nextGaussian());
        return values;
    }

    private static int checkFits(long count, String things) {
        // A count below zero has overflowed.
        if (count < 0 || count > Integer.MAX_VALUE - 16) {
            throw new IllegalArgumentException("that size means more " + things + " than a Java array holds");
        }
        return (int) count;
    }
}
