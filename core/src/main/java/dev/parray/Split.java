package dev.parray;

import dev.parray.fusion.remote.SplitReduction;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.IntFunction;

/**
 * A deferred reduction, cut into parts that can run in other JVMs. Their results merge to the very bits of a local run,
 * however many parts there are. It moves no data itself: a cluster framework carries the {@link Work} out and the
 * {@link Result}s back. Both use Java serialisation, so take them only from processes that you trust.
 *
 * {@snippet :
 * Split<Double> split = Split.of(xs.deferred().sum(), 8);
 * List<Split.Result> results = IntStream.range(0, split.parts()).mapToObj(split.work()::run).toList();
 * double sum = split.merge(results);
 * }
 *
 * @param <T> the type of the result
 */
public final class Split<T> {
    private final Deferred<T> deferred;
    private final SplitReduction division;
    private final Work work;

    private Split(Deferred<T> deferred, SplitReduction division) {
        this.deferred = deferred;
        this.division = division;
        this.work = new Work(division);
    }

    /**
     * Cuts a reduction into about {@code parts} parts: fewer than twice as many, and none if its result needs no pass.
     * Takes time proportional to the size of the pipeline and of the objects that it captures, primitive arrays aside.
     * A captured lazy array that a local run would store is computed and stored now.
     *
     * @throws IllegalArgumentException if {@code parts} is not from 1 to 2^30, if some stage needs a whole array at once
     *     (a scan, or a zip of filtered arrays), or if a capture cannot be serialised; the message names the cause
     */
    public static <T> Split<T> of(Deferred<T> deferred, int parts) {
        Objects.requireNonNull(deferred, "deferred");
        if (parts < 1 || parts > 1 << 30) {
            throw new IllegalArgumentException("parts must be from 1 to 2^30, but is " + parts);
        }
        return new Split<>(deferred, SplitReduction.of(List.of(deferred.reductions), parts));
    }

    /** Returns the number of parts, which may be 0. */
    public int parts() {
        return division.parts();
    }

    /** Returns what a JVM needs to run any of the parts. */
    public Work work() {
        return work;
    }

    /**
     * Merges the results of all parts, given in order, and returns the value, which the deferred result then keeps. If
     * a function threw, this throws a copy of the exception at the lowest position, as a local run would.
     *
     * @throws IllegalArgumentException unless there is one result for each part, in order
     */
    public T merge(List<Result> results) {
        if (results.size() != parts()) {
            throw new IllegalArgumentException("there are " + parts() + " parts, but " + results.size() + " results");
        }
        return merge(List.copyOf(results)::get);
    }

    /**
     * As {@link #merge(List)}, but asks for each result when it needs it, so the function may wait for a running part.
     * It asks in order, and for none after a failure or the match that ends a search: those parts can be cancelled.
     */
    public T merge(IntFunction<Result> resultOfPart) {
        deferred.keep(division.merge(part -> resultOfPart.apply(part).valueOf(part)));
        return deferred.get();
    }

    /** The pipeline, with all that it captures and the SIMD settings of the context in which it was split. */
    public static final class Work implements Serializable {
        private static final long serialVersionUID = 1;

        private final Parcel division;
        private final Simd simd;
        private final boolean fastMath;

        private Work(SplitReduction division) {
            this.division = new Parcel(division, "the pipeline");
            this.simd = PContext.current().simd();
            this.fastMath = PContext.current().fastMath();
            // What cannot be read back is refused here, and not in every part.
            this.division.open();
        }

        /**
         * Runs one part on the gang of the current context, loading the user's classes through the thread's context
         * class loader. An exception that a function throws becomes the result. Threads may run parts side by side.
         *
         * @throws IndexOutOfBoundsException if there is no such part
         * @throws IllegalArgumentException if a class is missing, or the part's result cannot be serialised
         */
        public Result run(int part) {
            SplitReduction opened = (SplitReduction) division.open();
            Objects.checkIndex(part, opened.parts());
            Object outcome;
            try {
                outcome =
                        PContext.current().withSimd(simd).withFastMath(fastMath).call(() -> opened.run(part));
            } catch (CancellationException cancelled) {
                throw cancelled;
            } catch (RuntimeException failure) {
                outcome = failure;
            }
            return new Result(part, new Parcel(outcome, "the result of part " + part));
        }
    }

    /** What one part found: a few numbers, a container, the elements of a short array, or an exception. */
    public static final class Result implements Serializable {
        private static final long serialVersionUID = 1;

        private final int part;
        private final Parcel outcome;

        private Result(int part, Parcel outcome) {
            this.part = part;
            this.outcome = outcome;
        }

        private Object valueOf(int expectedPart) {
            if (part != expectedPart) {
                throw new IllegalArgumentException("result " + expectedPart + " is that of part " + part);
            }
            Object value = outcome.open();
            if (value instanceof RuntimeException failure) {
                throw failure;
            }
            return value;
        }
    }
}
