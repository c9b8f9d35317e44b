package dev.parray.benchmarks.harness;

import java.util.List;
import java.util.stream.Stream;

/**
 * A column of a table: one way of doing the jobs.
 *
 * @param rival whether it counts towards "best rival"; hand-tuned marks and variants of PArray do not
 * @param jvmOptions all the options of its JVM, apart from the heap's
 */
public record Peer(String name, boolean rival, int warmUpMillis, List<String> jvmOptions) {
    private static final List<String> VECTOR_MODULE = List.of("--add-modules=jdk.incubator.vector");

    /** What every ratio is taken against. It needs the longest warm-up: two kernels are compiled in turn. */
    public static final Peer PARRAY = reference("PArray").warmingUp(2800);

    public static final Peer LOOP = rival("Plain loop").warmingUp(200);
    public static final Peer STREAM = rival("Stream");
    public static final Peer PARALLEL_STREAM = rival("Parallel stream");
    public static final Peer HAND_SIMD = reference("Hand-written SIMD").warmingUp(2400);

    public static Peer rival(String name) {
        return new Peer(name, true, 400, VECTOR_MODULE);
    }

    public static Peer reference(String name) {
        return new Peer(name, false, 400, VECTOR_MODULE);
    }

    public Peer named(String newName) {
        return new Peer(newName, rival, warmUpMillis, jvmOptions);
    }

    public Peer warmingUp(int millis) {
        return new Peer(name, rival, millis, jvmOptions);
    }

    /** Adds an option such as {@code -Dparray.threads=1}. */
    public Peer withOption(String option) {
        return new Peer(
                name,
                rival,
                warmUpMillis,
                Stream.concat(jvmOptions.stream(), Stream.of(option)).toList());
    }

    public Peer withoutVectorModule() {
        return new Peer(
                name,
                rival,
                warmUpMillis,
                jvmOptions.stream().filter(o -> !VECTOR_MODULE.contains(o)).toList());
    }
}
