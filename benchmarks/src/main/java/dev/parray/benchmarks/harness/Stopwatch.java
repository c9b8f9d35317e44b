package dev.parray.benchmarks.harness;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Times every peer of a case at one size, one process after another. */
final class Stopwatch {
    /** Samples that spread more than this are taken once more, whoever the peer is, and the steadier set is kept. */
    private static final double DISTURBED = 0.3;

    private final Suite suite;
    private final Effort effort;
    private final int caseIndex;
    private final int size;
    private final Case job;
    private final Trial trial;
    private final Map<Measure, Double> measures = new EnumMap<>(Measure.class);

    Stopwatch(Suite suite, Effort effort, int caseIndex, int size) {
        this.suite = suite;
        this.effort = effort;
        this.caseIndex = caseIndex;
        this.size = size;
        job = suite.cases().get(caseIndex);
        trial = job.prepare(size);
    }

    Row time() throws RunnerException {
        SequencedMap<Peer, Timing> timings = new LinkedHashMap<>();
        for (Entrant entrant : trial.entrants()) {
            Timing timing = time(entrant, timings.isEmpty());
            if (timing.spread() > DISTURBED && effort != Effort.QUICK) {
                Timing again = time(entrant, timings.isEmpty());
                timing = again.spread() < timing.spread() ? again : timing;
            }
            timings.put(entrant.peer(), timing);
        }
        trial.warmUpCommand().ifPresent(command -> {
            String[] report = Commands.lastWords(command, effort.millisToWatch);
            measures.put(Measure.FULL_SPEED_AFTER_NANOS, Double.valueOf(report[0]));
            measures.put(Measure.FINAL_NANOS, Double.valueOf(report[1]));
        });
        return new Row(job, size, timings, measures);
    }

    private Timing time(Entrant entrant, boolean isSubject) throws RunnerException {
        return Timing.of(
                entrant instanceof Entrant.Program program
                        ? program.samples(effort.samples, effort.millisPerSample)
                        : fork(entrant.peer(), isSubject && trial.weighsSubject()));
    }

    private List<Double> fork(Peer peer, boolean weighed) throws RunnerException {
        ChainedOptionsBuilder options = options(peer);
        if (weighed) {
            options.addProfiler(ExtraMemory.class);
        }
        List<Double> samples = new ArrayList<>();
        for (IterationResult sample :
                new Runner(options.build()).runSingle().getAggregatedResult().getIterationResults()) {
            samples.add(sample.getPrimaryResult().getScore());
            Result<?> extra = sample.getSecondaryResults().get(Measure.EXTRA_BYTES.name());
            if (extra != null) {
                measures.put(Measure.EXTRA_BYTES, extra.getScore());
            }
        }
        return samples;
    }

    private ChainedOptionsBuilder options(Peer peer) {
        List<String> jvmOptions =
                new ArrayList<>(trial.heap().orElse(Heap.roomyFor(size)).options());
        jvmOptions.add("--sun-misc-unsafe-memory-access=allow"); // For JMH itself.
        jvmOptions.add("-D" + Fork.PROPERTY + "=true");
        jvmOptions.addAll(peer.jvmOptions());
        System.getProperties().stringPropertyNames().stream()
                .filter(name -> name.startsWith("benchmark."))
                .forEach(name -> jvmOptions.add("-D" + name + "=" + System.getProperty(name)));
        return new OptionsBuilder()
                .include(Fork.class.getName())
                .param("suite", suite.getClass().getName())
                .param("caseIndex", Integer.toString(caseIndex))
                .param("size", Integer.toString(size))
                .param("peer", peer.name())
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .forks(1)
                .jvmArgs(jvmOptions.toArray(String[]::new))
                // Two iterations, since leaving JMH's loop for the first time makes the JIT compile it again.
                .warmupIterations(2)
                .warmupTime(TimeValue.milliseconds((long) peer.warmUpMillis() * effort.warmUpFactor / 2))
                .measurementIterations(effort.samples)
                .measurementTime(TimeValue.milliseconds(effort.millisPerSample))
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
    }
}
