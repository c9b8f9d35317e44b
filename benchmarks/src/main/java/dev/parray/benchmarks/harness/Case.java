package dev.parray.benchmarks.harness;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/**
 * One job that several peers do, at one or more sizes.
 *
 * @param setUp makes the inputs of a size, and the peers' code over them; it is not timed
 * @param bytesPerElement the memory traffic that the job cannot avoid, or 0 where that is not of interest
 * @param tolerance the relative difference allowed between the peers' floating-point answers
 */
public record Case(
        String name, List<Integer> sizes, IntFunction<Trial> setUp, double bytesPerElement, double tolerance) {
    /** The size from which a job is expected to gain from threads. */
    public static final int LARGE = 100_000;

    /** A size well past the processor's caches. */
    public static final int HUGE = 16_000_000;

    /** A case at the one size {@link #LARGE}. */
    public static Case of(String name, IntFunction<Trial> setUp) {
        return new Case(name, List.of(LARGE), setUp, 0, 1e-9);
    }

    public Case at(int... newSizes) {
        return new Case(name, Arrays.stream(newSizes).boxed().toList(), setUp, bytesPerElement, tolerance);
    }

    public Case moving(double newBytesPerElement) {
        return new Case(name, sizes, setUp, newBytesPerElement, tolerance);
    }

    public Case within(double newTolerance) {
        return new Case(name, sizes, setUp, bytesPerElement, newTolerance);
    }

    public Trial prepare(int size) {
        return setUp.apply(size);
    }

    @Override
    public String toString() {
        return name;
    }
}
