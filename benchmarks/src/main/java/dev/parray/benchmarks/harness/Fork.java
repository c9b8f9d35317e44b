package dev.parray.benchmarks.harness;

import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** The one JMH benchmark. A fork only ever runs one entrant, so the call through {@code timed} is inlined. */
@State(Scope.Benchmark)
public class Fork {
    static final String PROPERTY = "parray.benchmarks.fork";

    private static volatile Entrant.@Nullable Code code;

    @Param("")
    public String suite;

    @Param("0")
    public int caseIndex;

    @Param("0")
    public int size;

    @Param("")
    public String peer;

    private Consumer<Blackhole> timed;

    /** Whether this JVM is a fork, which has no use for the peers that are separate programs. */
    public static boolean isRunning() {
        return Boolean.getBoolean(PROPERTY);
    }

    /** What this fork times. */
    static Entrant.Code code() {
        return Objects.requireNonNull(code, "This JVM is no fork, or is not set up yet");
    }

    @Setup
    public void prepare() {
        Trial trial = Suites.create(suite).cases().get(caseIndex).prepare(size);
        code = ((Entrant.Hot) trial.entrantOf(peer)).setUp().get();
        timed = code().timed();
    }

    @Benchmark
    public void run(Blackhole sink) {
        timed.accept(sink);
    }
}
