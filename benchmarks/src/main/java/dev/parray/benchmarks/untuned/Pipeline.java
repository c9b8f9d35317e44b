package dev.parray.benchmarks.untuned;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.BaseStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One job, as PArray and as a stream.
 *
 * @param key the job's name in the native programs
 */
record Pipeline(String key, String title, double bytesPerElement, IntFunction<Ways> setUp) {
    record Ways(Supplier<?> parray, StreamWay stream) {}

    interface StreamWay {
        Object apply(boolean parallel);
    }

    static List<Pipeline> all() {
        return Stream.concat(IntegerPipelines.all().stream(), FloatingPipelines.all().stream())
                .toList();
    }

    static <S extends BaseStream<?, S>> S mode(boolean parallel, S stream) {
        return parallel ? stream.parallel() : stream;
    }

    static IntStream indices(boolean parallel, int n) {
        return mode(parallel, IntStream.range(0, n));
    }

    /** Runs code that fills {@code destination}, which is then the answer. */
    static <A> A filling(A destination, Runnable code) {
        code.run();
        return destination;
    }
}
