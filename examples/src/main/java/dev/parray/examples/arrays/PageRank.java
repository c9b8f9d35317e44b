package dev.parray.examples.arrays;

import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.PIntArray;
import dev.parray.PNested;
import java.util.function.IntConsumer;

/** The power method. A vertex with no outgoing edge spreads its rank evenly over all vertices. */
public final class PageRank {
    public static final double DAMPING = 0.85;

    private final int vertices;
    private final PNested<PIntArray> predecessors;
    private final PDoubleArray outDegrees;

    public PageRank(Graph graph) {
        vertices = graph.vertices();
        predecessors = graph.predecessors();
        outDegrees = graph.sources().histogram(vertices).asDoubleArray().materialize();
    }

    /** Steps until the ranks, which add up to 1, move by no more than {@code tolerance} between them. */
    public PDoubleArray ranks(double tolerance, IntConsumer progress) {
        PDoubleArray ranks = PArray.replicate(vertices, 1.0 / vertices).materialize();
        // Each step shrinks the change by the damping at least, so only rounding could keep it going for longer.
        double enoughSteps = 2 + Math.log(tolerance / 2) / Math.log(DAMPING);
        double change = Double.POSITIVE_INFINITY;
        for (int steps = 1; change > tolerance && steps <= enoughSteps; steps++) {
            PDoubleArray next = step(ranks).materialize();
            change =
                    next.zipWith(ranks, (now, before) -> Math.abs(now - before)).sum();
            ranks = next;
            progress.accept(steps);
        }
        return ranks;
    }

    /** The ranks one step later, lazily. */
    public PDoubleArray step(PDoubleArray ranks) {
        double dangling = ranks.zipWith(outDegrees, (rank, degree) -> degree == 0 ? rank : 0)
                .sum();
        double base = (1 - DAMPING + DAMPING * dangling) / vertices;
        PDoubleArray shares =
                ranks.zipWith(outDegrees, (rank, degree) -> rank / degree).materialize();
        return predecessors.mapToDouble(
                row -> base + DAMPING * shares.gather(row).sum());
    }
}
