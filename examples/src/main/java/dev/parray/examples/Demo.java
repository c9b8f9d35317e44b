package dev.parray.examples;

import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.PLongArray;
import dev.parray.gang.Gang;
import java.time.Duration;
import java.util.Locale;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;

/** A tour of a few seconds: what fusion saves, how a pipeline runs, and how fast. */
public final class Demo {
    private static final long N = 3_000;

    /** Long enough for the JIT to finish with each contender. */
    private static final Duration TIME_EACH = Duration.ofSeconds(1);

    private static final Duration LONGEST_WARM_UP = Duration.ofSeconds(5);

    private Demo() {}

    public static void main(String[] arguments) {
        showFusion();
        showSpeed(N * N);
    }

    /** The answer of a computation, and how often the gang's threads met to get it. */
    record Counted(long answer, long synchronisations) {
        /** Uses a gang of its own, so that there is somebody to meet even on a machine with one core. */
        static Counted of(LongSupplier computation) {
            try (Gang gang = Gang.of(2)) {
                long answer = PContext.current().withGang(gang).call(computation::getAsLong);
                return new Counted(answer, gang.synchronisations());
            }
        }

        @Override
        public String toString() {
            return answer + ", " + synchronisations + " synchronisation points";
        }
    }

    static Counted materialised() {
        return Counted.of(() -> PArray.enumFromTo(1, N * N).materialize().sum() + 1);
    }

    static Counted fused() {
        return Counted.of(() -> PArray.enumFromTo(1, N * N).sum() + 1);
    }

    private static void showFusion() {
        System.out.println("1. Fusion: enumFromTo(1, n * n).sum() + 1, for n = " + N);
        System.out.println("   with the array materialised: " + materialised());
        System.out.println("   fused:                       " + fused());
    }

    private static void showSpeed(long end) {
        PLongArray pipeline = PArray.range(1, end).filter(x -> x % 2 == 0).map(x -> x * 3);
        System.out.println("\n2. The plan of range(1, n * n).filter(x -> x % 2 == 0).map(x -> x * 3).sum()");
        System.out.print(planOnceHot(pipeline).indent(3));

        System.out.println(
                "\n3. Its best time, with parray.threads = " + Gang.shared().threads());
        double ours = time("PArray", pipeline::sum);
        double loop = time("plain loop", () -> plainLoop(end));
        double stream = time("parallel stream", () -> parallelStream(end));
        System.out.printf(
                Locale.ROOT,
                "   PArray runs at %.1f times the speed of the loop, and %.1f times that of the stream.%n",
                loop / ours,
                stream / ours);
    }

    /** The SIMD kernel takes over when the JIT has compiled it, which on a busy machine takes seconds. */
    private static String planOnceHot(PLongArray pipeline) {
        long start = System.nanoTime();
        String plan;
        int runs = 0;
        do {
            pipeline.sum();
            runs++;
            plan = pipeline.deferred().sum().explain().toString();
        } while (plan.contains("once hot") && System.nanoTime() - start < LONGEST_WARM_UP.toNanos());
        return plan + "\nafter " + runs + " runs, in " + (System.nanoTime() - start) / 1_000_000 + " ms";
    }

    private static long plainLoop(long end) {
        long sum = 0;
        for (long x = 1; x < end; x++) {
            if (x % 2 == 0) {
                sum += x * 3;
            }
        }
        return sum;
    }

    private static long parallelStream(long end) {
        return LongStream.range(1, end)
                .parallel()
                .filter(x -> x % 2 == 0)
                .map(x -> x * 3)
                .sum();
    }

    /** Prints and returns the shortest of many runs, in milliseconds. */
    private static double time(String name, LongSupplier computation) {
        long first = System.nanoTime();
        long best = Long.MAX_VALUE;
        long answer;
        do {
            long start = System.nanoTime();
            answer = computation.getAsLong();
            best = Math.min(best, System.nanoTime() - start);
        } while (System.nanoTime() - first < TIME_EACH.toNanos());
        System.out.printf(Locale.ROOT, "   %-16s %7.2f ms   sum = %d%n", name, best / 1e6, answer);
        return best / 1e6;
    }
}
