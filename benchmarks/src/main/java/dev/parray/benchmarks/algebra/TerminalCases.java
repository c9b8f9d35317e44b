package dev.parray.benchmarks.algebra;

import static dev.parray.benchmarks.algebra.FlatAlgebraSuite.JDK;
import static dev.parray.benchmarks.harness.Peer.LOOP;
import static dev.parray.benchmarks.harness.Peer.PARRAY;

import dev.parray.PArray;
import dev.parray.benchmarks.harness.Case;
import dev.parray.benchmarks.harness.Inputs;
import dev.parray.benchmarks.harness.Totals;
import dev.parray.benchmarks.harness.Trial;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** The terminal operations other than sums and counts. */
final class TerminalCases {
    private TerminalCases() {}

    static List<Case> all() {
        return List.of(
                Case.of("reduce: exclusive or", TerminalCases::reduce).moving(8),
                Case.of("reduce: sum of doubles", TerminalCases::floatingReduce).moving(8),
                Case.of("average of ints", TerminalCases::average).moving(4),
                Case.of("collect: totals by key", TerminalCases::collect).moving(4),
                Case.of("summaryStatistics", TerminalCases::statistics).moving(8),
                Case.of("argMin", TerminalCases::argMin).moving(8),
                Case.of("findFirst: at three quarters", TerminalCases::findFirst)
                        .moving(3),
                Case.of("allMatch: true", TerminalCases::allMatch).moving(8),
                Case.of("into: three-point stencil", TerminalCases::stencil).moving(16),
                Case.of("forEach: scale in place", TerminalCases::forEach).moving(8));
    }

    private static Trial reduce(int n) {
        long[] values = Inputs.longs(n, 1, Integer.MAX_VALUE);
        return new Trial()
                .add(PARRAY, () -> PArray.of(values).reduce(0, (a, b) -> a ^ b))
                .add(JDK, () -> Arrays.stream(values).parallel().reduce(0, (a, b) -> a ^ b))
                .add(LOOP, () -> {
                    long result = 0;
                    for (long value : values) {
                        result ^= value;
                    }
                    return result;
                });
    }

    private static Trial floatingReduce(int n) {
        double[] values = Inputs.doubles(n, 1);
        return new Trial()
                .add(PARRAY, () -> PArray.of(values).reduce(0, Double::sum))
                .add(JDK, () -> Arrays.stream(values).parallel().reduce(0, Double::sum))
                .add(LOOP, () -> {
                    double sum = 0;
                    for (double value : values) {
                        sum += value;
                    }
                    return sum;
                });
    }

    private static Trial average(int n) {
        int[] values = Inputs.ints(n, 1, 1000);
        return new Trial()
                .add(PARRAY, () -> PArray.of(values).average().orElseThrow())
                .add(JDK, () -> Arrays.stream(values).parallel().average().orElseThrow())
                .add(LOOP, () -> {
                    long sum = 0;
                    for (int value : values) {
                        sum += value;
                    }
                    return (double) sum / n;
                });
    }

    private static Trial collect(int n) {
        int[] values = Inputs.ints(n, 1, 1000);
        return new Trial()
                .add(
                        PARRAY,
                        () -> PArray.of(values)
                                .collect(() -> new long[8], (totals, x) -> totals[x & 7] += x, Totals::add))
                .add(
                        JDK,
                        () -> Arrays.stream(values)
                                .parallel()
                                .collect(() -> new long[8], (totals, x) -> totals[x & 7] += x, Totals::add))
                .add(LOOP, () -> {
                    long[] totals = new long[8];
                    for (int x : values) {
                        totals[x & 7] += x;
                    }
                    return totals;
                });
    }

    private static Trial statistics(int n) {
        double[] values = Inputs.doubles(n, 1);
        return new Trial()
                .add(PARRAY, () -> PArray.of(values).summaryStatistics())
                .add(JDK, () -> Arrays.stream(values).parallel().summaryStatistics())
                .add(LOOP, () -> {
                    double sum = 0;
                    double min = Double.POSITIVE_INFINITY;
                    double max = Double.NEGATIVE_INFINITY;
                    for (double x : values) {
                        sum += x;
                        min = Math.min(min, x);
                        max = Math.max(max, x);
                    }
                    return new DoubleSummaryStatistics(n, min, max, sum);
                });
    }

    private static Trial argMin(int n) {
        double[] values = Inputs.doubles(n, 1);
        return new Trial()
                .add(PARRAY, () -> PArray.of(values).argMin().orElseThrow())
                .add(
                        JDK,
                        () -> IntStream.range(0, n)
                                .parallel()
                                .reduce((i, j) -> values[j] < values[i] ? j : i)
                                .orElseThrow())
                .add(LOOP, () -> {
                    int best = 0;
                    double least = values[0];
                    for (int i = 1; i < n; i++) {
                        if (values[i] < least) {
                            least = values[i];
                            best = i;
                        }
                    }
                    return best;
                });
    }

    private static Trial findFirst(int n) {
        int[] values = Inputs.ints(n, 1, 1000);
        values[n / 4 * 3] = -5;
        return new Trial()
                .add(
                        PARRAY,
                        () -> PArray.of(values).filter(x -> x < 0).findFirst().orElse(0))
                .add(
                        JDK,
                        () -> Arrays.stream(values)
                                .parallel()
                                .filter(x -> x < 0)
                                .findFirst()
                                .orElse(0))
                .add(LOOP, () -> {
                    for (int x : values) {
                        if (x < 0) {
                            return x;
                        }
                    }
                    return 0;
                });
    }

    private static Trial allMatch(int n) {
        double[] values = Inputs.doubles(n, 1);
        return new Trial()
                .add(PARRAY, () -> PArray.of(values).allMatch(x -> x >= 0 && x < 1))
                .add(JDK, () -> Arrays.stream(values).parallel().allMatch(x -> x >= 0 && x < 1))
                .add(LOOP, () -> {
                    for (double x : values) {
                        if (!(x >= 0 && x < 1)) {
                            return false;
                        }
                    }
                    return true;
                });
    }

    private static Trial stencil(int n) {
        double[] heat = Inputs.doubles(n + 2, 1);
        double[] next = new double[n];
        return new Trial()
                .add(PARRAY, () -> {
                    PArray.indices(n)
                            .mapToDouble(i -> 0.25 * heat[i] + 0.5 * heat[i + 1] + 0.25 * heat[i + 2])
                            .into(next);
                    return next;
                })
                .add(JDK, () -> {
                    Arrays.parallelSetAll(next, i -> 0.25 * heat[i] + 0.5 * heat[i + 1] + 0.25 * heat[i + 2]);
                    return next;
                })
                .add(LOOP, () -> {
                    for (int i = 0; i < n; i++) {
                        next[i] = 0.25 * heat[i] + 0.5 * heat[i + 1] + 0.25 * heat[i + 2];
                    }
                    return next;
                });
    }

    private static Trial forEach(int n) {
        int[] values = Inputs.ints(n, 1, 1000);
        return new Trial()
                .add(PARRAY, () -> {
                    PArray.indices(n).forEach(i -> values[i] *= 3);
                    return values;
                })
                .add(JDK, () -> {
                    IntStream.range(0, n).parallel().forEach(i -> values[i] *= 3);
                    return values;
                })
                .add(LOOP, () -> {
                    for (int i = 0; i < n; i++) {
                        values[i] *= 3;
                    }
                    return values;
                });
    }
}
