package dev.parray.benchmarks.programs;

import dev.parray.examples.arrays.CallOption;
import dev.parray.examples.arrays.HeatStencil;
import dev.parray.examples.arrays.Mandelbrot;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The sieve, the option, the stencil and the fractal by hand. */
final class NumericRivals {
    private static final int SEGMENT = 1 << 15;

    private NumericRivals() {}

    /** Sieves and scans one segment at a time, in the first-level cache. */
    static int[] primesBelow(Split split, int limit) {
        if (limit <= 2) {
            return new int[0];
        }
        int[] factors = primesBelow(Split.WHOLE, (int) Math.sqrt(limit - 1) + 1);
        return Split.join(split.map(limit, (from, to) -> {
            IntList primes = new IntList();
            boolean[] composite = new boolean[SEGMENT];
            for (int low = Math.max(2, from); low < to; low += SEGMENT) {
                sieve(factors, low, Math.min(SEGMENT, to - low), composite, primes);
            }
            return primes.toArray();
        }));
    }

    private static void sieve(int[] factors, int low, int length, boolean[] composite, IntList primes) {
        Arrays.fill(composite, false);
        for (int factor : factors) {
            for (int i = Math.max(factor, Math.ceilDiv(low, factor)) * factor - low; i < length; i += factor) {
                composite[i] = true;
            }
        }
        for (int i = 0; i < length; i++) {
            if (!composite[i]) {
                primes.add(low + i);
            }
        }
    }

    /** With the JDK's ziggurat, its fastest source of Gaussians, so the price agrees only within its error. */
    static CallOption.Estimate estimate(Split split, CallOption option, int paths) {
        double drift = (option.rate() - option.volatility() * option.volatility() / 2) * option.years();
        double spread = option.volatility() * Math.sqrt(option.years());
        double[] sums = split.sums(paths, (from, to) -> {
            SplittableRandom random = new SplittableRandom(from);
            double sum = 0;
            double squares = 0;
            for (int path = from; path < to; path++) {
                double payoff =
                        Math.max(option.spot() * Math.exp(drift + spread * random.nextGaussian()) - option.strike(), 0);
                sum += payoff;
                squares += payoff * payoff;
            }
            return new double[] {sum, squares};
        });
        double mean = sums[0] / paths;
        double discount = Math.exp(-option.rate() * option.years());
        return new CallOption.Estimate(discount * mean, discount * Math.sqrt((sums[1] / paths - mean * mean) / paths));
    }

    static double[] heatAfter(Split split, double[] initial, int steps) {
        double[][] rods = {initial.clone(), initial.clone()};
        for (int step = 0; step < steps; step++) {
            double[] heat = rods[step % 2];
            double[] next = rods[1 - step % 2];
            split.forEach(heat.length - 2, (from, to) -> {
                for (int i = from + 1; i <= to; i++) {
                    next[i] = heat[i] + HeatStencil.DIFFUSION * (heat[i - 1] - 2 * heat[i] + heat[i + 1]);
                }
            });
        }
        return rods[steps % 2];
    }

    static int[] escapeTimes(Split split, int side, int limit) {
        double scale = Mandelbrot.SPAN / side;
        int[] times = new int[side * side];
        // Rows differ in cost, so a stream over them balances better than blocks.
        IntStream rows = IntStream.range(0, side);
        (split == Split.WHOLE ? rows : rows.parallel()).forEach(row -> {
            double imaginary = scale * side / 2 - scale * row;
            for (int column = 0; column < side; column++) {
                times[row * side + column] = Mandelbrot.escapeTime(Mandelbrot.LEFT + scale * column, imaginary, limit);
            }
        });
        return times;
    }
}
