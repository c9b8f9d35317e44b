package dev.parray.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Describes the hardware and the JDK, and measures how fast all cores together can read memory. */
final class Machine {
    private static final VectorSpecies<Long> SPECIES = LongVector.SPECIES_PREFERRED;
    private static final int PIECE = 1 << 18;
    private static final int PIECES = 256;
    private static final int PASSES = 61;

    private Machine() {}

    static String describe() throws IOException {
        return processor() + ", " + Runtime.getRuntime().availableProcessors() + " cores, " + SPECIES.vectorBitSize()
                + "-bit vectors, " + readBandwidth() + "; "
                + System.getProperty("os.name") + "; " + System.getProperty("java.vendor") + " JDK "
                + Runtime.version();
    }

    private static String processor() throws IOException {
        Path cpuInfo = Path.of("/proc/cpuinfo");
        return (Files.exists(cpuInfo) ? Files.readString(cpuInfo) : "")
                .lines()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(System.getProperty("os.arch"));
    }

    /** The median and the best of many passes over 512 MB. In a virtual machine they can be far apart. */
    private static String readBandwidth() {
        long[] data = new long[PIECE * PIECES];
        Arrays.fill(data, 1);
        long[] nanos = new long[PASSES];
        for (int pass = 0; pass < PASSES; pass++) {
            long start = System.nanoTime();
            long total = IntStream.range(0, PIECES)
                    .parallel()
                    .mapToLong(piece -> sum(data, piece * PIECE))
                    .sum();
            nanos[pass] = System.nanoTime() - start;
            if (total != data.length) {
                throw new IllegalStateException(
                        "The bandwidth loop read " + total + " of " + data.length + " elements");
            }
        }
        Arrays.sort(nanos);
        double bytes = (double) Long.BYTES * data.length;
        return Timing.figure(bytes / nanos[PASSES / 2]) + " GB/s read from memory (" + Timing.figure(bytes / nanos[0])
                + " at best)";
    }

    private static long sum(long[] data, int from) {
        LongVector total = LongVector.zero(SPECIES);
        for (int i = from; i < from + PIECE; i += SPECIES.length()) {
            total = total.add(LongVector.fromArray(SPECIES, data, i));
        }
        return total.reduceLanes(VectorOperators.ADD);
    }
}
