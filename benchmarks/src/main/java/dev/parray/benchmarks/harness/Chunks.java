package dev.parray.benchmarks.harness;

import dev.parray.gang.Gang;
import dev.parray.gang.work.Job;
import dev.parray.gang.work.Scope;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;

/** Puts a hand-written loop on the gang that PArray itself uses, so that only the kernels differ. */
public final class Chunks {
    /** Every chunk starts at a multiple of this. */
    public static final int GRAIN = 8192;

    /** Keeps each thread's partial result on cache lines of its own. */
    private static final int STRIDE = 16;

    private Chunks() {}

    public interface Loop {
        void run(int seat, int from, int to);
    }

    public interface LongLoop {
        long run(int from, int to);
    }

    public interface DoubleLoop {
        double run(int from, int to);
    }

    public static void forEach(int length, Loop loop) {
        new Job(Scope.current(), length, GRAIN) {
            @Override
            protected void run(int seat, long from, long to) {
                loop.run(seat, (int) from, (int) to);
            }

            @Override
            protected boolean mayInitialiseClasses() {
                return false;
            }
        }.share();
    }

    public static long sum(int length, LongLoop loop) {
        return mergeLongs(length, Long::sum, loop);
    }

    /** Gives the loop no more than {@link #GRAIN} positions at a time, so that it may add up in narrow lanes. */
    public static long sumByGrain(int length, LongLoop loop) {
        return sum(length, (from, to) -> {
            long total = 0;
            for (int grain = from; grain < to; grain += GRAIN) {
                total += loop.run(grain, Math.min(grain + GRAIN, to));
            }
            return total;
        });
    }

    /** For each grain, and lastly for the end, the sum of the loop's results over all earlier grains. */
    public static long[] totalsBefore(int length, LongLoop loop) {
        long[] totals = new long[Math.ceilDiv(length, GRAIN) + 1];
        sumByGrain(length, (from, to) -> totals[from / GRAIN + 1] = loop.run(from, to));
        for (int grain = 1; grain < totals.length; grain++) {
            totals[grain] += totals[grain - 1];
        }
        return totals;
    }

    /** As {@link #merge}. */
    public static long mergeLongs(int length, LongBinaryOperator operator, LongLoop loop) {
        long[] partials = new long[Gang.shared().threads() * STRIDE];
        forEach(
                length,
                (seat, from, to) ->
                        partials[seat * STRIDE] = operator.applyAsLong(partials[seat * STRIDE], loop.run(from, to)));
        long total = 0;
        for (int i = 0; i < partials.length; i += STRIDE) {
            total = operator.applyAsLong(total, partials[i]);
        }
        return total;
    }

    /** Merges the chunks' results, in no fixed order, with an operator for which 0 is neutral. */
    public static double merge(int length, DoubleBinaryOperator operator, DoubleLoop loop) {
        double[] partials = new double[Gang.shared().threads() * STRIDE];
        forEach(
                length,
                (seat, from, to) ->
                        partials[seat * STRIDE] = operator.applyAsDouble(partials[seat * STRIDE], loop.run(from, to)));
        double total = 0;
        for (int i = 0; i < partials.length; i += STRIDE) {
            total = operator.applyAsDouble(total, partials[i]);
        }
        return total;
    }
}
