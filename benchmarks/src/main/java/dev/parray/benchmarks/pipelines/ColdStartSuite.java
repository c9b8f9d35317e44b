package dev.parray.benchmarks.pipelines;

import static dev.parray.benchmarks.harness.Case.HUGE;
import static dev.parray.benchmarks.harness.Peer.PARALLEL_STREAM;
import static dev.parray.benchmarks.harness.Peer.PARRAY;
import static dev.parray.benchmarks.harness.Peer.STREAM;

import dev.parray.PArray;
import dev.parray.benchmarks.harness.Case;
import dev.parray.benchmarks.harness.Commands;
import dev.parray.benchmarks.harness.Suite;
import dev.parray.benchmarks.harness.Trial;
import java.util.List;
import java.util.stream.LongStream;

/** A JVM's very first pipeline, class loading and compilation included. JMH would have warmed the JVM already. */
public final class ColdStartSuite implements Suite {
    @Override
    public List<Case> cases() {
        return List.of(Case.of(
                        "first filter, map, sum in a fresh JVM",
                        n -> new Trial()
                                .addProgram(PARRAY, command("parray", n))
                                .addProgram(STREAM, command("stream", n))
                                .addProgram(PARALLEL_STREAM, command("parallel", n)))
                .at(1_000, HUGE, 2_000_000_000));
    }

    private static List<String> command(String way, int n) {
        return Commands.java(List.of(), FirstCall.class, way, Integer.toString(n));
    }

    /** Prints the answer of one call, and its nanoseconds. */
    public static final class FirstCall {
        private FirstCall() {}

        public static void main(String[] arguments) {
            long n = Long.parseLong(arguments[1]);
            long start = System.nanoTime();
            long sum = switch (arguments[0]) {
                case "parray" ->
                    PArray.range(0, n).filter(x -> x % 2 == 0).map(x -> x * 3).sum();
                case "stream" ->
                    LongStream.range(0, n)
                            .filter(x -> x % 2 == 0)
                            .map(x -> x * 3)
                            .sum();
                default ->
                    LongStream.range(0, n)
                            .parallel()
                            .filter(x -> x % 2 == 0)
                            .map(x -> x * 3)
                            .sum();
            };
            long nanos = System.nanoTime() - start;
            System.out.println(sum + " " + nanos);
        }
    }
}
