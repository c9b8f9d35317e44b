package dev.parray.examples.cli;

import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.PIntArray;
import dev.parray.PLongArray;
import dev.parray.PNested;
import dev.parray.examples.arrays.BreadthFirstSearch;
import dev.parray.examples.arrays.Graph;
import dev.parray.examples.arrays.PageRank;
import dev.parray.examples.input.EdgeList;
import dev.parray.examples.input.Generated;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The drivers of the graph programs. */
final class GraphCommands {
    private GraphCommands() {}

    abstract static class GraphProgram extends Program {
        @Parameters(arity = "0..1", paramLabel = "FILE", description = "An edge list: two ids on each line.")
        @Nullable
        Path file;

        @Option(names = "--vertices", description = "Vertices of the generated graph.")
        int vertices = 200_000;

        abstract void run(Graph graph);

        @Override
        final void run() {
            Graph graph = file == null ? Generated.graph(vertices) : EdgeList.read(file);
            if (file != null) {
                warnIfCut(file);
            }
            print("%d vertices, %d edges", graph.vertices(), graph.sources().count());
            run(graph);
        }
    }

    @Command(name = "pagerank", description = "Prints the five vertices of highest PageRank.")
    static final class Rank extends GraphProgram {
        /** Small enough to settle the eight digits that are printed. */
        private static final double TOLERANCE = 1e-14;

        @Override
        void run(Graph graph) {
            PageRank pageRank = new PageRank(graph);
            PDoubleArray ranks = pageRank.ranks(TOLERANCE, progressBy("step"));
            for (int vertex : ranks.topIndices(Math.min(5, graph.vertices())).toArray()) {
                print("%d %.8g", graph.ids().get(vertex), ranks.get(vertex));
            }
            explain("a step", () -> pageRank.step(ranks).explain());
        }
    }

    @Command(name = "bfs", description = "Prints the level sizes of a breadth-first search.")
    static final class Search extends GraphProgram {
        @Option(names = "--from", paramLabel = "ID", description = "Where to start. Default: the first edge's source.")
        @Nullable
        Long from;

        @Override
        void run(Graph graph) {
            int start = from == null ? graph.sources().get(0) : graph.vertexOf(from);
            PNested<PIntArray> successors = graph.successors();
            int[] distances = BreadthFirstSearch.distances(successors, start, progressBy("level"));
            PLongArray sizes = BreadthFirstSearch.levelSizes(distances);
            print("reached from %d: %d", graph.ids().get(start), sizes.sum());
            print("level sizes: %s", sizes.stream().mapToObj(Long::toString).collect(Collectors.joining(", ")));
            explain(
                    "a level",
                    () -> BreadthFirstSearch.unreachedNeighbours(successors, PArray.of(start), distances)
                            .explain());
        }
    }
}
