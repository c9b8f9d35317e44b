package dev.parray.examples.arrays;

import dev.parray.PArray;
import dev.parray.PIntArray;
import dev.parray.PLongArray;
import dev.parray.PNested;
import java.util.Arrays;

/**
 * A directed graph. Vertices are numbered from 0, and edge {@code e} leads from {@code sources[e]} to
 * {@code targets[e]}.
 *
 * @param ids what the user calls each vertex, in increasing order
 */
public record Graph(PLongArray ids, PIntArray sources, PIntArray targets) {
    /** From edges between ids that may have gaps. An id that is in no edge is no vertex. */
    public static Graph of(PLongArray sourceIds, PLongArray targetIds) {
        long[] ids = sourceIds.append(targetIds).distinct().sorted().toArray();
        return new Graph(PArray.of(ids), positions(sourceIds, ids), positions(targetIds, ids));
    }

    private static PIntArray positions(PLongArray wanted, long[] ids) {
        return wanted.mapToInt(id -> Arrays.binarySearch(ids, id)).materialize();
    }

    public int vertices() {
        return (int) ids.count();
    }

    /**
     * The number of the vertex that has this id.
     *
     * @throws IllegalArgumentException if no vertex has this id
     */
    public int vertexOf(long id) {
        return PArray.indices(vertices())
                .filter(vertex -> ids.get(vertex) == id)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no vertex has the id " + id));
    }

    /** A row for each vertex: where its edges lead. */
    public PNested<PIntArray> successors() {
        return targets.groupBy(sources, vertices());
    }

    /** A row for each vertex: where the edges to it come from. */
    public PNested<PIntArray> predecessors() {
        return sources.groupBy(targets, vertices());
    }
}
