package dev.parray.examples.arrays;

import static dev.parray.examples.Contexts.QUIET;
import static dev.parray.examples.Contexts.inEveryContext;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.parray.examples.input.Generated;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeometryTest {
    @Test
    void theHullOfRandomPointsIsTheMonotoneChain() {
        assertHull(Generated.points(5_000));
    }

    /** Small grids are full of repeated points and of points in a line. */
    @ParameterizedTest
    @CsvSource({"1, 1", "1, 6", "6, 1", "2, 2", "5, 4", "9, 9"})
    void theHullOfPointsOnAGridHasOnlyTrueCorners(int width, int height) {
        Random random = new Random(1);
        for (int count = 0; count < 25; count++) {
            assertHull(new Points(
                    random.ints(count, 0, width).asDoubleStream().toArray(),
                    random.ints(count, 0, height).asDoubleStream().toArray()));
        }
    }

    @Test
    void theCornersComeClockwise() {
        Points diamond = new Points(new double[] {0, 1, 0, -1, 0}, new double[] {-1, 0, 0, 0, 1});

        assertThat(new Quickhull(diamond).corners()).containsExactly(3, 4, 1, 0);
    }

    @Test
    void kMeansAgreesWithLloydsAlgorithmOnLists() {
        Points points = Generated.points(2_000);
        List<Point> expected = list(Generated.points(5));
        for (int step = 0; step < 4; step++) {
            List<Point> centres = expected;
            expected = centres.stream()
                    .map(centre -> mean(list(points).stream()
                            .filter(point -> point.nearest(centres).equals(centre))
                            .toList()))
                    .toList();
        }

        double[][] found = inEveryContext(() -> {
            Points centres =
                    KMeans.cluster(points, Generated.points(5), 4, QUIET).centres();
            return new double[][] {centres.x(), centres.y()};
        });

        assertThat(found[0])
                .containsExactly(expected.stream().mapToDouble(Point::x).toArray(), within(1e-12));
        assertThat(found[1])
                .containsExactly(expected.stream().mapToDouble(Point::y).toArray(), within(1e-12));
    }

    @Test
    void kMeansStopsWhenNothingMovesAndKeepsAnEmptyCluster() {
        Points points = new Points(new double[] {0, 2, 10, 12}, new double[4]);

        KMeans.Clusters found = KMeans.cluster(points, new Points(new double[] {0, 12, 99}, new double[3]), 50, QUIET);

        assertThat(found.centres().x()).containsExactly(1, 11, 99);
        assertThat(found.steps()).isEqualTo(2);
    }

    private record Point(double x, double y) {
        Point nearest(List<Point> others) {
            return others.stream()
                    .min(Comparator.comparingDouble(other -> Math.hypot(x - other.x, y - other.y)))
                    .orElseThrow();
        }

        boolean turnsRight(Point via, Point to) {
            return (via.x - x) * (to.y - via.y) < (via.y - y) * (to.x - via.x);
        }
    }

    private static List<Point> list(Points points) {
        return IntStream.range(0, points.count())
                .mapToObj(i -> new Point(points.x()[i], points.y()[i]))
                .toList();
    }

    private static Point mean(List<Point> points) {
        return new Point(
                points.stream().mapToDouble(Point::x).average().orElseThrow(),
                points.stream().mapToDouble(Point::y).average().orElseThrow());
    }

    private static void assertHull(Points points) {
        List<Point> all = list(points);
        List<Point> sorted = all.stream()
                .distinct()
                .sorted(Comparator.comparingDouble(Point::x).thenComparingDouble(Point::y))
                .toList();
        List<Point> expected = Stream.concat(chain(sorted), chain(sorted.reversed()))
                .distinct()
                .toList();

        int[] corners = inEveryContext(() -> new Quickhull(points).corners());

        assertThat(Arrays.stream(corners).mapToObj(all::get)).containsExactlyInAnyOrderElementsOf(expected);
    }

    private static Stream<Point> chain(List<Point> sorted) {
        List<Point> chain = new ArrayList<>();
        for (Point point : sorted) {
            while (chain.size() >= 2 && !chain.get(chain.size() - 2).turnsRight(chain.getLast(), point)) {
                chain.removeLast();
            }
            chain.add(point);
        }
        return chain.stream();
    }
}
