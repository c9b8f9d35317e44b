package dev.parray.examples.tasks;

import dev.parray.PArray;
import dev.parray.task.Par;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;

/** The classic parallel patterns, one call each. For fork-join see {@link Fibonacci}. */
public final class Patterns {
    private Patterns() {}

    /** Parallel if. The division may run when {@code a} is 0, but its failure is then discarded. */
    public static String classify(int a, int b, int c) {
        return Par.when(() -> a == 0, () -> "zero")
                .when(() -> b / a == c, () -> "ratio")
                .otherwise(() -> "neither");
    }

    /** Master-worker: a few slow items, each taken by whichever thread is free. Finds the next prime after each 2^n. */
    public static BigInteger[] primesAbovePowersOfTwo(int... exponents) {
        BigInteger[] primes = new BigInteger[exponents.length];
        PArray.indices(exponents.length)
                .forEach(item ->
                        primes[item] = BigInteger.TWO.pow(exponents[item]).nextProbablePrime());
        return primes;
    }

    /** Map. */
    public static int[] squares(int... values) {
        return PArray.of(values).map(x -> x * x).toArray();
    }

    /** Filter. */
    public static int[] evens(int... values) {
        return PArray.of(values).filter(x -> x % 2 == 0).toArray();
    }

    /** Tree reduction with an operator that does not commute. */
    public static String concatenate(List<String> words) {
        return PArray.of(words).reduce("", String::concat);
    }

    /** The same, on lists. */
    public static <T> List<T> join(List<List<T>> lists) {
        return PArray.of(lists)
                .reduce(
                        List.of(),
                        (left, right) ->
                                Stream.concat(left.stream(), right.stream()).toList());
    }

    /** Tree reduction of numbers. */
    public static long factorial(int n) {
        return PArray.enumFromTo(1, n).reduce(1, Math::multiplyExact);
    }

    /** Nested parallelism: a reduction inside a map. */
    public static long[] multiply(int[][] matrix, int[] vector) {
        return PArray.ofRows(matrix)
                .mapToLong(
                        row -> row.zipWith(PArray.of(vector), (a, x) -> a * x).sum())
                .toArray();
    }
}
