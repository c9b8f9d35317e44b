package dev.parray.benchmarks.untuned;

import dev.parray.PArray;
import dev.parray.PLongArray;
import dev.parray.benchmarks.harness.Inputs;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Makes a JVM look like a server's, in which the library's shared code has seen hundreds of different pipelines. */
final class OtherPipelines {
    private static final int CALLS_EACH = 20;

    private static final List<UnaryOperator<PLongArray>> STEPS = List.of(
            array -> array.map(x -> x * 3 + 1),
            array -> array.filter(x -> x % 3 != 0),
            array -> array.zipWith(array, (x, y) -> x + y),
            array -> array.scan(0, Math::max),
            array -> array.mapToDouble(x -> x * 0.5).mapToLong(x -> (long) x),
            PLongArray::reverse);

    private static final List<Consumer<PLongArray>> ENDS = List.of(
            PLongArray::sum,
            PLongArray::max,
            PLongArray::toArray,
            array -> array.mapToFloat(x -> (float) x).argMin(),
            array -> array.mapToInt(x -> (int) x & 7).histogram(8),
            array -> array.chunked(100).mapToLong(PLongArray::sum).toArray());

    private OtherPipelines() {}

    /** Runs 216 pipelines: every pair of steps with every end. */
    static void run() {
        PLongArray source = PArray.of(Inputs.longs(1000, 1, 1000));
        for (UnaryOperator<PLongArray> first : STEPS) {
            for (UnaryOperator<PLongArray> second : STEPS) {
                for (int call = 0; call < CALLS_EACH; call++) {
                    ENDS.forEach(end -> end.accept(second.apply(first.apply(source))));
                }
            }
        }
    }
}
