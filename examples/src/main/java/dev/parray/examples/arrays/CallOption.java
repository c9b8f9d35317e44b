package dev.parray.examples.arrays;

import dev.parray.Deferred;
import dev.parray.PArray;
import dev.parray.PDoubleArray;

/**
 * A European call, priced by Monte Carlo simulation of the Black-Scholes model. The paths are never stored, and a seed
 * gives the same price on any number of threads.
 *
 * @param rate the yearly interest, compounded continuously
 */
public record CallOption(double spot, double strike, double rate, double volatility, double years) {
    /** A price, and how far off it is likely to be. */
    public record Estimate(double price, double standardError) {}

    public Estimate estimate(long paths, long seed) {
        PDoubleArray payoffs = payoffs(paths, seed);
        Deferred<Double> sum = payoffs.deferred().sum();
        Deferred<Double> sumOfSquares =
                payoffs.map(payoff -> payoff * payoff).deferred().sum();
        PArray.evaluate(sum, sumOfSquares);
        double mean = sum.get() / paths;
        double variance = Math.max(0, sumOfSquares.get() / paths - mean * mean);
        return new Estimate(mean, Math.sqrt(variance / paths));
    }

    /** What the option pays on each path, in today's money, lazily. */
    public PDoubleArray payoffs(long paths, long seed) {
        double drift = (rate - volatility * volatility / 2) * years;
        double spread = volatility * Math.sqrt(years);
        double discount = Math.exp(-rate * years);
        return PArray.randomGaussians(paths, seed)
                .map(shock -> spot * Math.exp(drift + spread * shock))
                .map(finalPrice -> discount * Math.max(finalPrice - strike, 0));
    }
}
