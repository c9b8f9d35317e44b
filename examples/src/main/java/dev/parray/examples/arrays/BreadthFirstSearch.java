package dev.parray.examples.arrays;

import dev.parray.PArray;
import dev.parray.PIntArray;
import dev.parray.PLongArray;
import dev.parray.PNested;
import java.util.function.IntConsumer;

/** Visits a graph level by level. The edges out of a whole level are one flat array, whatever the degrees. */
public final class BreadthFirstSearch {
    public static final int UNREACHED = -1;

    private BreadthFirstSearch() {}

    /** How many edges each vertex is away from {@code start}, or {@link #UNREACHED}. */
    public static int[] distances(PNested<PIntArray> successors, int start, IntConsumer progress) {
        int[] distances = PArray.replicate(successors.count(), UNREACHED).toArray();
        PIntArray frontier = PArray.of(start);
        for (int level = 0; frontier.count() > 0; level++) {
            int distance = level;
            frontier.forEach(vertex -> distances[vertex] = distance);
            frontier = unreachedNeighbours(successors, frontier, distances).distinct();
            progress.accept(level);
        }
        return distances;
    }

    /** Lazily, and once for each edge that leads there. */
    public static PIntArray unreachedNeighbours(PNested<PIntArray> successors, PIntArray frontier, int[] distances) {
        return frontier.flatMap(successors::get).filter(vertex -> distances[vertex] == UNREACHED);
    }

    /** How many vertices there are at distance 0, 1 and so on. */
    public static PLongArray levelSizes(int[] distances) {
        PIntArray reached = PArray.of(distances).filter(distance -> distance != UNREACHED);
        return reached.histogram(reached.max().orElse(-1) + 1);
    }
}
