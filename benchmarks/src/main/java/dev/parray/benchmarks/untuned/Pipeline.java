package dev.parray.benchmarks.untuned;

import dev.parray.benchmarks.harness.Case;
import dev.parray.benchmarks.harness.Heap;
import dev.parray.benchmarks.harness.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.BaseStream;
import java.util.stream.IntStream;

/**
 * One job, as PArray, as a stream and by hand. Streams add doubles with {@code reduce}, since their {@code sum} is
 * compensated, which is slower and more than any other peer does.
 *
 * @param key the job's name in the native programs
 * @param garbagePerElement the bytes of heap to leave for results and temporaries, enough for several calls
 */
record Pipeline(String key, String title, double bytesPerElement, IntFunction<Ways> setUp, double garbagePerElement) {
    Pipeline(String key, String title, double bytesPerElement, IntFunction<Ways> setUp) {
        this(key, title, bytesPerElement, setUp, 1);
    }

    record Ways(Supplier<?> parray, StreamWay streamWay, Supplier<?> handWritten) {
        Supplier<?> stream(boolean parallel) {
            return () -> streamWay.apply(parallel);
        }
    }

    interface StreamWay {
        Object apply(boolean parallel);
    }

    static List<Case> cases(BiFunction<Pipeline, Integer, Trial> trial, int... sizes) {
        return all().stream()
                .map(pipeline -> Case.of(pipeline.title, n -> trial.apply(pipeline, n))
                        .moving(pipeline.bytesPerElement)
                        .at(sizes))
                .toList();
    }

    /** Like {@link #all}, it uses no stream, which would no longer be cold afterwards. */
    static Pipeline withKey(String key) {
        for (Pipeline pipeline : all()) {
            if (pipeline.key.equals(key)) {
                return pipeline;
            }
        }
        throw new IllegalArgumentException("No pipeline has the key " + key);
    }

    private static List<Pipeline> all() {
        List<Pipeline> all = new ArrayList<>(IntegerPipelines.all());
        all.addAll(FloatingPipelines.all());
        return all;
    }

    /** Makes the inputs. */
    Ways at(int n) {
        return setUp.apply(n);
    }

    Heap heap(int n) {
        return Heap.holding((bytesPerElement + garbagePerElement) * n);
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
