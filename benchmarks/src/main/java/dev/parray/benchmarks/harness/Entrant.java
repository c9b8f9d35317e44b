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

    /** The same code twice: as JMH calls it, and returning its answer. */
    record Code(Consumer<Blackhole> timed, Supplier<?> answer) {
        static Code of(Supplier<?> code) {
            return new Code(sink -> sink.consume(code.get()), code);
        }
    }

    /** Java code, which JMH times in a JVM of its own once it is warm. */
    record Hot(Peer peer, Supplier<Code> setUp) implements Entrant {
        @Override
        public Object answer() {
            return setUp.get().answer().get();
        }
    }

    /**
     * A program that times itself: native code, or a JVM's first call. Its last argument is the number of
     * milliseconds to spend on a sample. It prints its answer as {@link Answers#text} would, then one or more samples
     * in nanoseconds, on one line.
     */
    record Program(Peer peer, List<String> command) implements Entrant {
        @Override
        public Object answer() {
            return Answers.parse(launch(0)[0]);
        }

        List<Double> samples(int count, int millisEach) {
            List<Double> samples = new ArrayList<>();
            while (samples.size() < count) {
                Arrays.stream(launch(millisEach)).skip(1).map(Double::valueOf).forEach(samples::add);
            }
            return samples;
        }

        private String[] launch(int millis) {
            return Commands.lastWords(command, millis);
        }
    }
}
