package dev.parray.benchmarks.harness;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Times every peer of a case, one process after another. */
record Stopwatch(Suite suite, Effort effort) {
    Row time(int caseIndex, int size) throws RunnerException {
        Case job = suite.cases().get(caseIndex);
        List<Entrant> entrants = job.prepare(size).entrants();
        SequencedMap<Peer, Timing> timings = new LinkedHashMap<>();
        for (int index = 0; index < entrants.size(); index++) {
            Entrant entrant = entrants.get(index);
            List<Double> samples = entrant instanceof Entrant.Program program
                    ? program.samples(effort.samples, effort.millisPerSample)
                    : samples(options(entrant.peer(), caseIndex, size, index));
            timings.put(entrant.peer(), Timing.of(samples));
        }
        return new Row(job, size, timings);
    }

    private static List<Double> samples(Options options) throws RunnerException {
        return new Runner(options)
                .runSingle().getAggregatedResult().getIterationResults().stream()
                        .map(iteration -> iteration.getPrimaryResult().getScore())
                        .toList();
    }

    /** A fixed heap, touched in advance: in a virtual machine, page faults can cost far more than the job. */
    private static List<String> heapOptions(int size) {
        long megabytes = Math.min(1024 + ((64L * size) >> 20), 6144);
        return List.of(
                "-Xms" + megabytes + "m",
                "-Xmx" + megabytes + "m",
                "-XX:+AlwaysPreTouch",
                "-XX:+IgnoreUnrecognizedVMOptions", // Huge pages are an option on Linux only.
                "-XX:+UseTransparentHugePages");
    }

    private Options options(Peer peer, int caseIndex, int size, int entrantIndex) {
        List<String> jvmOptions = new ArrayList<>(heapOptions(size));
        jvmOptions.add("--sun-misc-unsafe-memory-access=allow"); // For JMH itself.
        jvmOptions.add("-D" + Fork.PROPERTY + "=true");
        jvmOptions.addAll(peer.jvmOptions());
        System.getProperties().stringPropertyNames().stream()
                .filter(name -> name.startsWith("benchmark."))
                .forEach(name -> jvmOptions.add("-D" + name + "=" + System.getProperty(name)));
        boolean cold = peer.warmUpMillis() == 0;
        return new OptionsBuilder()
                .include(Fork.class.getName())
                .param("suite", suite.getClass().getName())
                .param("caseIndex", Integer.toString(caseIndex))
                .param("size", Integer.toString(size))
                .param("entrantIndex", Integer.toString(entrantIndex))
                .mode(cold ? Mode.SingleShotTime : Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .forks(cold ? effort.samples : 1)
                .jvmArgs(jvmOptions.toArray(String[]::new))
                // Two iterations, since leaving JMH's loop for the first time makes the JIT compile it again.
                .warmupIterations(cold ? 0 : 2)
                .warmupTime(TimeValue.milliseconds((long) peer.warmUpMillis() * effort.warmUpFactor / 2))
                .measurementIterations(cold ? 1 : effort.samples)
                .measurementTime(TimeValue.milliseconds(effort.millisPerSample))
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build();
    }
}
