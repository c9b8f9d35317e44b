package dev.parray.benchmarks.algebra;

import static dev.parray.benchmarks.algebra.FlatAlgebraSuite.JDK;
import static dev.parray.benchmarks.harness.Peer.LOOP;
import static dev.parray.benchmarks.harness.Peer.PARRAY;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.parray.PArray;
import dev.parray.benchmarks.harness.Case;
import dev.parray.benchmarks.harness.Inputs;
import dev.parray.benchmarks.harness.Trial;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The sources other than Java arrays of numbers. */
final class SourceCases {
    private SourceCases() {}

    static List<Case> all() {
        return List.of(
                Case.of("ofBytes: count line ends", SourceCases::bytes).moving(1),
                Case.of("off-heap segment: sum", SourceCases::segment).moving(8),
                Case.of("of(List): sum a field", SourceCases::list),
                // Each peer has its own generator, so their means agree only statistically.
                Case.of("randomDoubles: mean", SourceCases::random).within(0.05));
    }

    private static Trial bytes(int n) {
        byte[] text = Inputs.bytes(n, 1);
        return new Trial()
                .add(PARRAY, () -> PArray.ofBytes(text).filter(b -> b == '\n').count())
                .add(
                        JDK,
                        () -> IntStream.range(0, n)
                                .parallel()
                                .filter(i -> text[i] == '\n')
                                .count())
                .add(LOOP, () -> {
                    int count = 0;
                    for (byte b : text) {
                        count += b == '\n' ? 1 : 0;
                    }
                    return count;
                });
    }

    private static Trial segment(int n) {
        MemorySegment values = Inputs.offHeap(MemorySegment.ofArray(Inputs.doubles(n, 1)));
        return new Trial()
                .add(PARRAY, () -> PArray.ofDoubles(values).sum())
                .add(
                        JDK,
                        () -> IntStream.range(0, n)
                                .parallel()
                                .mapToDouble(i -> values.getAtIndex(JAVA_DOUBLE, i))
                                .reduce(0, Double::sum))
                .add(LOOP, () -> {
                    double sum = 0;
                    for (int i = 0; i < n; i++) {
                        sum += values.getAtIndex(JAVA_DOUBLE, i);
                    }
                    return sum;
                });
    }

    private record Order(int quantity) {}

    private static Trial list(int n) {
        Order[] catalogue = IntStream.range(0, 1000).mapToObj(Order::new).toArray(Order[]::new);
        List<Order> orders = new ArrayList<>(Arrays.stream(Inputs.ints(n, 1, 1000))
                .mapToObj(i -> catalogue[i])
                .toList());
        return new Trial()
                .add(PARRAY, () -> PArray.of(orders).mapToLong(Order::quantity).sum())
                .add(
                        JDK,
                        () -> orders.parallelStream().mapToLong(Order::quantity).sum())
                .add(LOOP, () -> {
                    long sum = 0;
                    for (Order order : orders) {
                        sum += order.quantity();
                    }
                    return sum;
                });
    }

    private static Trial random(int n) {
        return new Trial()
                .add(PARRAY, () -> PArray.randomDoubles(n, 1).sum() / n)
                .add(JDK, () -> new SplittableRandom(1).doubles(n).parallel().reduce(0, Double::sum) / n)
                .add(LOOP, () -> {
                    SplittableRandom random = new SplittableRandom(1);
                    double sum = 0;
                    for (int i = 0; i < n; i++) {
                        sum += random.nextDouble();
                    }
                    return sum / n;
                });
    }
}
