package dev.parray.benchmarks.algebra;

import static dev.parray.benchmarks.algebra.FlatAlgebraSuite.JDK;
import static dev.parray.benchmarks.harness.Peer.LOOP;
import static dev.parray.benchmarks.harness.Peer.PARRAY;

import dev.parray.PArray;
import dev.parray.benchmarks.harness.Case;
import dev.parray.benchmarks.harness.Inputs;
import dev.parray.benchmarks.harness.Trial;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The lazy operations, each with a terminal operation that needs all of it. */
final class LazyCases {
    private LazyCases() {}

    static List<Case> all() {
        return List.of(
                Case.of("slice, append: rotate into an array", LazyCases::rotate)
                        .moving(8),
                Case.of("reverse: dot with itself", LazyCases::reverse).moving(16),
                Case.of("gather: sum", LazyCases::gather),
                Case.of("scan: into an array", LazyCases::scan).moving(16),
                Case.of("scan: doubles into an array", LazyCases::floatingScan).moving(16),
                Case.of("map, prescan, max", LazyCases::mapScanReduce).moving(4),
                Case.of("mapToObj: sum a field", LazyCases::objects),
                Case.of("zip of filtered arrays: sum", LazyCases::filteredZip));
    }

    private static Trial rotate(int n) {
        int[] values = Inputs.ints(n, 1, 1000);
        int[] rotated = new int[n];
        int cut = n / 3;
        return new Trial()
                .add(PARRAY, () -> {
                    PArray.of(values)
                            .slice(cut, n)
                            .append(PArray.of(values).slice(0, cut))
                            .map(x -> x + 1)
                            .into(rotated);
                    return rotated;
                })
                .add(JDK, () -> {
                    Arrays.parallelSetAll(rotated, i -> values[i < n - cut ? i + cut : i + cut - n] + 1);
                    return rotated;
                })
                .add(LOOP, () -> {
                    for (int i = cut; i < n; i++) {
                        rotated[i - cut] = values[i] + 1;
                    }
                    for (int i = 0; i < cut; i++) {
                        rotated[n - cut + i] = values[i] + 1;
                    }
                    return rotated;
                });
    }

    private static Trial reverse(int n) {
        double[] values = Inputs.doubles(n, 1);
        return new Trial()
                .add(
                        PARRAY,
                        () -> PArray.of(values)
                                .zipWith(PArray.of(values).reverse(), (a, b) -> a * b)
                                .sum())
                .add(
                        JDK,
                        () -> IntStream.range(0, n)
                                .parallel()
                                .mapToDouble(i -> values[i] * values[n - 1 - i])
                                .reduce(0, Double::sum))
                .add(LOOP, () -> {
                    double sum = 0;
                    for (int i = 0; i < n; i++) {
                        sum += values[i] * values[n - 1 - i];
                    }
                    return sum;
                });
    }

    private static Trial gather(int n) {
        double[] values = Inputs.doubles(n, 1);
        int[] indices = Inputs.ints(n, 2, n);
        return new Trial()
                .add(PARRAY, () -> PArray.of(values).gather(PArray.of(indices)).sum())
                .add(
                        JDK,
                        () -> Arrays.stream(indices)
                                .parallel()
                                .mapToDouble(i -> values[i])
                                .reduce(0, Double::sum))
                .add(LOOP, () -> {
                    double sum = 0;
                    for (int index : indices) {
                        sum += values[index];
                    }
                    return sum;
                });
    }

    private static Trial scan(int n) {
        long[] values = Inputs.longs(n, 1, 1000);
        long[] sums = new long[n];
        return new Trial()
                .add(PARRAY, () -> {
                    PArray.of(values).scan(0, Long::sum).into(sums);
                    return sums;
                })
                .add(JDK, () -> {
                    System.arraycopy(values, 0, sums, 0, n);
                    Arrays.parallelPrefix(sums, Long::sum);
                    return sums;
                })
                .add(LOOP, () -> {
                    long sum = 0;
                    for (int i = 0; i < n; i++) {
                        sum += values[i];
                        sums[i] = sum;
                    }
                    return sums;
                });
    }

    private static Trial floatingScan(int n) {
        double[] values = Inputs.doubles(n, 1);
        double[] sums = new double[n];
        return new Trial()
                .add(PARRAY, () -> {
                    PArray.of(values).scan(0, Double::sum).into(sums);
                    return sums;
                })
                .add(JDK, () -> {
                    System.arraycopy(values, 0, sums, 0, n);
                    Arrays.parallelPrefix(sums, Double::sum);
                    return sums;
                })
                .add(LOOP, () -> {
                    double sum = 0;
                    for (int i = 0; i < n; i++) {
                        sum += values[i];
                        sums[i] = sum;
                    }
                    return sums;
                });
    }

    /** The highest point of a random walk before its last step. */
    private static Trial mapScanReduce(int n) {
        int[] draws = Inputs.ints(n, 1, 101);
        return new Trial()
                .add(
                        PARRAY,
                        () -> PArray.of(draws)
                                .map(x -> x - 50)
                                .prescan(0, Integer::sum)
                                .max()
                                .orElseThrow())
                .add(JDK, () -> {
                    int[] walk = new int[n];
                    Arrays.parallelSetAll(walk, i -> i == 0 ? 0 : draws[i - 1] - 50);
                    Arrays.parallelPrefix(walk, Integer::sum);
                    return Arrays.stream(walk).parallel().max().orElseThrow();
                })
                .add(LOOP, () -> {
                    int height = 0;
                    int highest = 0;
                    for (int draw : draws) {
                        highest = Math.max(highest, height);
                        height += draw - 50;
                    }
                    return highest;
                });
    }

    private record Point(double x, double y) {
        double area() {
            return x * y;
        }
    }

    private static Trial objects(int n) {
        double[] values = Inputs.doubles(n, 1);
        return new Trial()
                .add(
                        PARRAY,
                        () -> PArray.of(values)
                                .mapToObj(x -> new Point(x, 1 - x))
                                .mapToDouble(Point::area)
                                .sum())
                .add(
                        JDK,
                        () -> Arrays.stream(values)
                                .parallel()
                                .mapToObj(x -> new Point(x, 1 - x))
                                .mapToDouble(Point::area)
                                .reduce(0, Double::sum))
                .add(LOOP, () -> {
                    double sum = 0;
                    for (double x : values) {
                        sum += new Point(x, 1 - x).area();
                    }
                    return sum;
                });
    }

    /** The second input is the first backwards, so that both filters keep as many. */
    private static Trial filteredZip(int n) {
        int[] a = Inputs.ints(n, 1, 1000);
        int[] b = IntStream.range(0, n).map(i -> a[n - 1 - i]).toArray();
        return new Trial()
                .add(
                        PARRAY,
                        () -> PArray.of(a)
                                .filter(x -> x < 500)
                                .zipWith(PArray.of(b).filter(y -> y < 500), (x, y) -> x * y)
                                .sum())
                .add(JDK, () -> {
                    int[] left =
                            Arrays.stream(a).parallel().filter(x -> x < 500).toArray();
                    int[] right =
                            Arrays.stream(b).parallel().filter(y -> y < 500).toArray();
                    return IntStream.range(0, left.length)
                            .parallel()
                            .mapToLong(i -> (long) left[i] * right[i])
                            .sum();
                })
                .add(LOOP, () -> {
                    long sum = 0;
                    int next = 0;
                    for (int x : a) {
                        if (x < 500) {
                            while (b[next] >= 500) {
                                next++;
                            }
                            sum += (long) x * b[next++];
                        }
                    }
                    return sum;
                });
    }
}
