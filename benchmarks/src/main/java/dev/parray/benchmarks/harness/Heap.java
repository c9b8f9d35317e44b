package dev.parray.benchmarks.harness;

import java.util.List;

/** A fixed heap, touched in advance: in a virtual machine, page faults can cost far more than the job. */
public record Heap(long megabytes) {
    /** For a case that does not say what it needs. */
    static Heap roomyFor(int size) {
        return new Heap(Math.min(1024 + ((64L * size) >> 20), 6144));
    }

    /** Room for so much data, and for many times the processor's caches in garbage. */
    public static Heap holding(double bytes) {
        return new Heap(256 + ((long) bytes >> 20));
    }

    public List<String> options() {
        return List.of(
                "-Xms" + megabytes + "m",
                "-Xmx" + megabytes + "m",
                "-XX:+AlwaysPreTouch",
                "-XX:+IgnoreUnrecognizedVMOptions", // Huge pages are an option on Linux only.
                "-XX:+UseTransparentHugePages");
    }
}
