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
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The operations that return a stored array. */
final class StoredCases {
    private static final int TOP = 100;

    private StoredCases() {}

    static List<Case> all() {
        return List.of(
                Case.of("sorted: random ints", n -> sorted(Inputs.ints(n, 1, Integer.MAX_VALUE))),
                Case.of("sorted: random doubles", StoredCases::sortedDoubles),
                Case.of("sortedIndices", StoredCases::sortedIndices),
                Case.of("topIndices: 100", StoredCases::topIndices).moving(8),
                Case.of("distinct: 10,000 values", StoredCases::distinct),
                Case.of("scatter: a permutation", StoredCases::scatter),
                Case.of("histogram: 256 keys", n -> histogram(Inputs.ints(n, 1, 256), 256))
                        .moving(4),
                Case.of("histogram: 100 intervals", StoredCases::intervals).moving(8),
                Case.of("reduceByIndex: 1,000 keys", n -> reduceByIndex(Inputs.ints(n, 1, 1000), 1000))
                        .moving(12));
    }

    static Trial sorted(int[] values) {
        return new Trial()
                .add(PARRAY, () -> PArray.of(values).sorted())
                .add(JDK, () -> sortedCopy(values.clone(), Arrays::parallelSort))
                .add(LOOP, () -> sortedCopy(values.clone(), Arrays::sort));
    }

    private static Trial sortedDoubles(int n) {
        double[] values = Inputs.doubles(n, 1);
        return new Trial()
                .add(PARRAY, () -> PArray.of(values).sorted())
                .add(JDK, () -> sortedCopy(values.clone(), Arrays::parallelSort))
                .add(LOOP, () -> sortedCopy(values.clone(), Arrays::sort));
    }

    private static <A> A sortedCopy(A copy, Consumer<A> sort) {
        sort.accept(copy);
        return copy;
    }

    /** The peers pack key and index into a long, which is far faster than sorting boxed indices. */
    private static Trial sortedIndices(int n) {
        int[] keys = Inputs.ints(n, 1, Integer.MAX_VALUE);
        return new Trial()
                .add(PARRAY, () -> PArray.of(keys).sortedIndices())
                .add(
                        JDK,
                        () -> IntStream.range(0, n)
                                .parallel()
                                .mapToLong(i -> ((long) keys[i] << 32) | i)
                                .sorted()
                                .mapToInt(pair -> (int) pair)
                                .toArray())
                .add(LOOP, () -> {
                    long[] pairs = new long[n];
                    Arrays.setAll(pairs, i -> ((long) keys[i] << 32) | i);
                    Arrays.sort(pairs);
                    int[] indices = new int[n];
                    Arrays.setAll(indices, i -> (int) pairs[i]);
                    return indices;
                });
    }

    private static Trial topIndices(int n) {
        double[] values = Inputs.doubles(n, 1);
        return new Trial()
                .add(PARRAY, () -> PArray.of(values).topIndices(TOP))
                .add(
                        JDK,
                        () -> IntStream.range(0, n)
                                .parallel()
                                .collect(() -> new Leaders(values), Leaders::offer, Leaders::merge)
                                .indices())
                .add(LOOP, () -> {
                    Leaders leaders = new Leaders(values);
                    for (int i = 0; i < n; i++) {
                        leaders.offer(i);
                    }
                    return leaders.indices();
                });
    }

    /** A bounded heap that turns most candidates away with one comparison. */
    private static final class Leaders {
        private final double[] values;
        private final Comparator<Integer> order;
        private final PriorityQueue<Integer> heap;
        private double threshold = Double.NEGATIVE_INFINITY;

        Leaders(double[] values) {
            this.values = values;
            this.order = Comparator.comparingDouble(i -> values[i]);
            this.heap = new PriorityQueue<>(order);
        }

        void offer(int index) {
            if (values[index] > threshold) {
                heap.add(index);
                if (heap.size() > TOP) {
                    threshold = values[heap.remove()];
                }
            }
        }

        void merge(Leaders other) {
            other.heap.forEach(this::offer);
        }

        List<Integer> indices() {
            return heap.stream().sorted(order.reversed()).toList();
        }
    }

    private static Trial distinct(int n) {
        int[] values = Arrays.stream(Inputs.ints(n, 1, 10_000))
                .map(x -> x * 0x9E3779B9)
                .toArray();
        return new Trial()
                .add(PARRAY, () -> PArray.of(values).distinct())
                .add(JDK, () -> Arrays.stream(values).parallel().distinct().toArray())
                .add(LOOP, () -> {
                    Set<Integer> seen = new LinkedHashSet<>();
                    for (int value : values) {
                        seen.add(value);
                    }
                    return List.copyOf(seen);
                });
    }

    /** Multiplying by a prime permutes the positions, so the stream's unordered writes are right too. */
    private static Trial scatter(int n) {
        int[] base = new int[n];
        int[] values = Inputs.ints(n, 1, 1000);
        int[] targets =
                IntStream.range(0, n).map(i -> (int) (i * 2_654_435_761L % n)).toArray();
        return new Trial()
                .add(PARRAY, () -> PArray.of(base).scatter(PArray.of(targets), PArray.of(values)))
                .add(JDK, () -> {
                    int[] copy = base.clone();
                    IntStream.range(0, n).parallel().forEach(i -> copy[targets[i]] = values[i]);
                    return copy;
                })
                .add(LOOP, () -> {
                    int[] copy = base.clone();
                    for (int i = 0; i < n; i++) {
                        copy[targets[i]] = values[i];
                    }
                    return copy;
                });
    }

    static Trial histogram(int[] keys, int bins) {
        return new Trial()
                .add(PARRAY, () -> PArray.of(keys).histogram(bins))
                .add(
                        JDK,
                        () -> Arrays.stream(keys)
                                .parallel()
                                .collect(() -> new long[bins], (counts, key) -> counts[key]++, Totals::add))
                .add(LOOP, () -> {
                    long[] counts = new long[bins];
                    for (int key : keys) {
                        counts[key]++;
                    }
                    return counts;
                });
    }

    private static Trial intervals(int n) {
        double[] values = Inputs.doubles(n, 1);
        return new Trial()
                .add(PARRAY, () -> PArray.of(values).histogram(0, 1, 100))
                .add(
                        JDK,
                        () -> Arrays.stream(values)
                                .parallel()
                                .collect(() -> new long[100], StoredCases::count, Totals::add))
                .add(LOOP, () -> {
                    long[] counts = new long[100];
                    for (double x : values) {
                        count(counts, x);
                    }
                    return counts;
                });
    }

    private static void count(long[] counts, double x) {
        if (x >= 0 && x < 1) {
            counts[(int) (x * 100)]++;
        }
    }

    static Trial reduceByIndex(int[] keys, int bins) {
        double[] values = Inputs.doubles(keys.length, 2);
        return new Trial()
                .add(PARRAY, () -> PArray.of(values).reduceByIndex(PArray.of(keys), bins, 0, Double::sum))
                .add(
                        JDK,
                        () -> IntStream.range(0, keys.length)
                                .parallel()
                                .collect(() -> new double[bins], (sums, i) -> sums[keys[i]] += values[i], Totals::add))
                .add(LOOP, () -> {
                    double[] sums = new double[bins];
                    for (int i = 0; i < keys.length; i++) {
                        sums[keys[i]] += values[i];
                    }
                    return sums;
                });
    }
}
