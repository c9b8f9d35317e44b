package dev.parray.benchmarks.harness;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.openjdk.jmh.infra.Blackhole;

/** One peer's code for one case at one size. */
sealed interface Entrant {
    Peer peer();

    /** Does the job once. */
    Object answer();

    /** Java code, which JMH times in a JVM of its own once it is warm. */
    record Hot(Peer peer, Consumer<Blackhole> timed, Supplier<?> code) implements Entrant {
        @Override
        public Object answer() {
            return code.get();
        }
    }

    /**
     * A program that times itself: native code, or a JVM's first call. Its last argument is the number of
     * milliseconds to spend on a sample. It prints its answer, then one or more samples in nanoseconds, on one line.
     * An array is printed as {@code #} and its {@link Answers.Checksum}.
     */
    record Program(Peer peer, List<String> command) implements Entrant {
        @Override
        public Object answer() {
            String answer = launch(0)[0];
            if (answer.startsWith("#")) {
                return new Answers.Checksum(Double.parseDouble(answer.substring(1)));
            }
            return answer.matches("-?\\d+") ? (Object) Long.valueOf(answer) : (Object) Double.valueOf(answer);
        }

        List<Double> samples(int count, int millisEach) {
            List<Double> samples = new ArrayList<>();
            while (samples.size() < count) {
                Arrays.stream(launch(millisEach)).skip(1).map(Double::valueOf).forEach(samples::add);
            }
            return samples;
        }

        private String[] launch(int millis) {
            List<String> line = new ArrayList<>(command);
            line.add(Integer.toString(millis));
            return Commands.output(line).strip().lines().toList().getLast().split(" ");
        }
    }
}
