package dev.parray.examples.arrays;

import static dev.parray.examples.Contexts.QUIET;
import static dev.parray.examples.Contexts.inEveryContext;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.parray.PArray;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class GraphTest {
    private static final int VERTICES = 400;

    /** Sparse enough to have dangling, unreachable and isolated vertices. */
    private final int[] sources = new Random(1).ints(900, 0, VERTICES).toArray();

    private final int[] targets = new Random(2).ints(900, 0, VERTICES).toArray();
    private final Graph graph = new Graph(PArray.range(0, VERTICES), PArray.of(sources), PArray.of(targets));

    @Test
    void idsWithGapsAreNumberedInOrder() {
        Graph gaps = Graph.of(PArray.of(70L, -3, 1L << 40), PArray.of(9L, 70, 70));

        assertThat(gaps.ids().toArray()).containsExactly(-3, 9, 70, 1L << 40);
        assertThat(gaps.sources().toArray()).containsExactly(2, 0, 3);
        assertThat(gaps.targets().toArray()).containsExactly(1, 2, 2);
        assertThat(gaps.vertexOf(70)).isEqualTo(2);
        assertThatThrownBy(() -> gaps.vertexOf(8)).hasMessage("no vertex has the id 8");
    }

    @Test
    void pageRankAgreesWithPushingRankAlongEachEdge() {
        int[] degrees = new int[VERTICES];
        Arrays.stream(sources).forEach(source -> degrees[source]++);
        double[] expected = new double[VERTICES];
        expected[0] = 1;
        for (int step = 0; step < 250; step++) {
            double[] next = new double[VERTICES];
            for (int edge = 0; edge < sources.length; edge++) {
                next[targets[edge]] += 0.85 * expected[sources[edge]] / degrees[sources[edge]];
            }
            double lost = 1 - Arrays.stream(next).sum();
            Arrays.setAll(expected, vertex -> next[vertex] + lost / VERTICES);
        }

        double[] ranks =
                inEveryContext(() -> new PageRank(graph).ranks(1e-13, QUIET).toArray());

        assertThat(ranks).containsExactly(expected, within(1e-12));
    }

    @Test
    void searchAgreesWithRelaxingEveryEdge() {
        int[] expected = new int[VERTICES];
        Arrays.fill(expected, VERTICES);
        expected[sources[0]] = 0;
        for (int round = 0; round < VERTICES; round++) {
            for (int edge = 0; edge < sources.length; edge++) {
                expected[targets[edge]] = Math.min(expected[targets[edge]], expected[sources[edge]] + 1);
            }
        }
        Arrays.setAll(expected, vertex -> expected[vertex] == VERTICES ? -1 : expected[vertex]);

        int[] distances = inEveryContext(() -> BreadthFirstSearch.distances(graph.successors(), sources[0], QUIET));

        assertThat(distances).isEqualTo(expected).contains(-1, 8);
    }

    @Test
    void levelsLeaveOutTheUnreached() {
        assertThat(BreadthFirstSearch.levelSizes(new int[] {2, -1, 0, 1, 2}).toArray())
                .containsExactly(1, 1, 2);
    }
}
