package dev.parray.benchmarks.harness;

import com.sun.management.ThreadMXBean;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;
import org.openjdk.jmh.runner.IterationType;

/**
 * The heap bytes that all threads allocate during one warm call, less the elements of a new result. Whatever a call
 * holds at its peak it must have allocated, so this bounds the peak from above. JMH runs it after a fork's last sample.
 */
public final class ExtraMemory implements InternalProfiler {
    private int samples;

    static long bytesOfOneCall(Supplier<?> code) {
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        Object earlier = code.get();
        long before = threads.getTotalThreadAllocatedBytes();
        Object answer = code.get();
        long allocated = threads.getTotalThreadAllocatedBytes() - before;
        @SuppressWarnings("ReferenceEquality") // The same array twice is a destination that the caller owns.
        boolean isNew = answer != earlier;
        return allocated - (isNew ? bytesOfElements(answer) : 0);
    }

    private static long bytesOfElements(Object answer) {
        return switch (answer) {
            case int[] array -> MemorySegment.ofArray(array).byteSize();
            case long[] array -> MemorySegment.ofArray(array).byteSize();
            case float[] array -> MemorySegment.ofArray(array).byteSize();
            case double[] array -> MemorySegment.ofArray(array).byteSize();
            default -> 0;
        };
    }

    @Override
    public String getDescription() {
        return "Bytes allocated by a call, less its result";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {}

    @Override
    public Collection<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        if (iteration.getType() != IterationType.MEASUREMENT || ++samples < iteration.getCount()) {
            return List.of();
        }
        double bytes = (double) bytesOfOneCall(Fork.code().answer());
        return List.of(new ScalarResult(Measure.EXTRA_BYTES.name(), bytes, "B", AggregationPolicy.MAX));
    }
}
