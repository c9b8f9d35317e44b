package dev.parray.benchmarks.lambda;

import dev.parray.benchmarks.harness.Inputs;
import java.util.List;

final class Finance {
    static final List<Workload> ALL = List.of(
            new Workload("Black-Scholes", Finance::blackScholes),
            new Workload("income tax brackets", Finance::incomeTax),
            new Workload("bond price", Finance::bondPrice),
            new Workload("loan payment", Finance::loanPayment),
            new Workload("fees in exact cents", Finance::fees),
            new Workload("currency conversion", Finance::currencyConversion),
            new Workload("option spread payoff", Finance::spreadPayoff));

    private Finance() {}

    private record Market(double rate, double volatility) {}

    private record Spread(double lowStrike, double highStrike, double premium) {
        double payoff(double price) {
            return Math.max(price - lowStrike, 0) - Math.max(price - highStrike, 0) - premium;
        }
    }

    static Job blackScholes(int n) {
        double[] spot = scaled(n, 1, 50, 150);
        double[] strike = scaled(n, 2, 50, 150);
        double[] years = scaled(n, 3, 0.25, 3);
        Market market = new Market(0.03, 0.25);
        return Job.sumOverIndices(n, i -> {
            double spread = market.volatility() * Math.sqrt(years[i]);
            double drift = market.rate() + market.volatility() * market.volatility() / 2;
            double d1 = (Math.log(spot[i] / strike[i]) + drift * years[i]) / spread;
            return spot[i] * normal(d1) - strike[i] * Math.exp(-market.rate() * years[i]) * normal(d1 - spread);
        });
    }

    /** The normal distribution function, by a polynomial approximation. */
    private static double normal(double x) {
        double k = 1 / (1 + 0.2316419 * Math.abs(x));
        double series =
                k * (0.319381530 + k * (-0.356563782 + k * (1.781477937 + k * (-1.821255978 + k * 1.330274429))));
        double tail = Math.exp(-x * x / 2) / Math.sqrt(2 * Math.PI) * series;
        return x < 0 ? tail : 1 - tail;
    }

    private static Job incomeTax(int n) {
        return Job.sum(scaled(n, 1, 0, 200_000), income -> {
            if (income < 0) {
                throw new IllegalArgumentException("negative income: " + income);
            }
            if (income <= 12_000) {
                return 0;
            }
            if (income <= 50_000) {
                return (income - 12_000) * 0.2;
            }
            return income <= 125_000 ? 7_600 + (income - 50_000) * 0.4 : 37_600 + (income - 125_000) * 0.45;
        });
    }

    private static Job bondPrice(int n) {
        int periods = 20;
        double coupon = 2.5;
        return Job.sum(scaled(n, 1, 0.005, 0.05), rate -> {
            double price = 0;
            double discount = 1;
            for (int period = 1; period <= periods; period++) {
                discount /= 1 + rate;
                price += coupon * discount;
            }
            return price + 100 * discount;
        });
    }

    private static Job loanPayment(int n) {
        double[] principal = scaled(n, 1, 10_000, 500_000);
        double[] rate = scaled(n, 2, 0.01, 0.08);
        int[] years = Inputs.ints(n, 3, 30);
        return Job.sumOverIndices(n, i -> {
            double monthly = rate[i] / 12;
            return principal[i] * monthly / (1 - Math.pow(1 + monthly, -12 * (years[i] + 1)));
        });
    }

    private static Job fees(int n) {
        long basisPoints = 29;
        return Job.wrappingSum(
                Inputs.longs(n, 1, 10_000_000),
                cents -> Math.addExact(30, (Math.multiplyExact(cents, basisPoints) + 5_000) / 10_000));
    }

    private static Job currencyConversion(int n) {
        double[] amount = scaled(n, 1, 1, 1_000);
        int[] currency = Inputs.ints(n, 2, 30);
        double[] rates = scaled(30, 3, 0.1, 2);
        return Job.wrappingSumOverIndices(n, i -> Math.round(amount[i] * rates[currency[i]] * 100));
    }

    private static Job spreadPayoff(int n) {
        return Job.sum(scaled(n, 1, 50, 150), new Spread(90, 120, 4)::payoff);
    }

    static double[] scaled(int n, int seed, double low, double high) {
        double[] values = Inputs.doubles(n, seed);
        for (int i = 0; i < n; i++) {
            values[i] = low + values[i] * (high - low);
        }
        return values;
    }
}
