package dev.parray.benchmarks.programs;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;

/**
 * How a rival covers a range with a hand-written loop. The parallel stream is over blocks, not elements, which is its
 * fastest form: the JIT unrolls and vectorises the loop inside, and no lambda is called for each element.
 */
enum Split {
    WHOLE,
    PARALLEL_STREAM;

    private static final int BLOCKS = 4 * (ForkJoinPool.getCommonPoolParallelism() + 1);

    /** Below this many elements a second thread costs more than it gives. */
    private static final int LEAST_SHARED = 1_000;

    interface Loop<T> {
        T over(int from, int to);
    }

    interface Action {
        void over(int from, int to);
    }

    /** The result of each block, in order. */
    <T> List<T> map(int length, Loop<T> loop) {
        if (this == WHOLE || length < LEAST_SHARED) {
            return List.of(loop.over(0, length));
        }
        return IntStream.range(0, BLOCKS)
                .parallel()
                .mapToObj(block -> loop.over(start(block, length), start(block + 1, length)))
                .toList();
    }

    void forEach(int length, Action action) {
        if (this == WHOLE || length < LEAST_SHARED) {
            action.over(0, length);
        } else {
            IntStream.range(0, BLOCKS)
                    .parallel()
                    .forEach(block -> action.over(start(block, length), start(block + 1, length)));
        }
    }

    double sum(int length, Loop<Double> loop) {
        double sum = 0;
        for (double part : map(length, loop)) {
            sum += part;
        }
        return sum;
    }

    /** The blocks' new arrays, added element by element. */
    double[] sums(int length, Loop<double[]> loop) {
        List<double[]> parts = map(length, loop);
        double[] sums = parts.getFirst();
        for (double[] part : parts.subList(1, parts.size())) {
            Arrays.setAll(sums, i -> sums[i] + part[i]);
        }
        return sums;
    }

    static int[] join(List<int[]> parts) {
        if (parts.size() == 1) {
            return parts.getFirst();
        }
        int[] joined = new int[parts.stream().mapToInt(part -> part.length).sum()];
        int at = 0;
        for (int[] part : parts) {
            System.arraycopy(part, 0, joined, at, part.length);
            at += part.length;
        }
        return joined;
    }

    private static int start(int block, int length) {
        return (int) ((long) block * length / BLOCKS);
    }
}
