package dev.parray.benchmarks.programs;

import dev.parray.examples.arrays.EventQuery;
import dev.parray.examples.arrays.LineItems;
import dev.parray.examples.arrays.Muons;
import dev.parray.examples.arrays.PricingSummary;
import dev.parray.examples.arrays.TpchQueries;
import dev.parray.examples.arrays.WordCount;

/** The queries over tables, text and events by hand. */
final class QueryRivals {
    private QueryRivals() {}

    static PricingSummary pricingSummary(Split split, LineItems items) {
        int[] shipDate = items.shipDate();
        PricingSummary all = new PricingSummary();
        split.map(items.count(), (from, to) -> {
                    PricingSummary summary = new PricingSummary();
                    for (int row = from; row < to; row++) {
                        if (shipDate[row] <= TpchQueries.Q1_LAST_DAY) {
                            summary.add(items, row);
                        }
                    }
                    return summary;
                })
                .forEach(all::addAll);
        return all;
    }

    @SuppressWarnings("ShortCircuitBoolean") // One rare branch is faster than five that cannot be predicted.
    static double forecastRevenue(Split split, LineItems items) {
        int[] day = items.shipDate();
        double[] discount = items.discount();
        double[] quantity = items.quantity();
        double[] price = items.price();
        return split.sum(items.count(), (from, to) -> {
            double revenue = 0;
            for (int i = from; i < to; i++) {
                if (day[i] >= TpchQueries.Q6_FIRST_DAY
                        & day[i] <= TpchQueries.Q6_LAST_DAY
                        & discount[i] >= 0.05
                        & discount[i] <= 0.07
                        & quantity[i] < 24) {
                    revenue += price[i] * discount[i];
                }
            }
            return revenue;
        });
    }

    /** A table of the white space leaves the loop with no branch. */
    static WordCount wordCount(Split split, byte[] text) {
        int[] isSpace = new int[256];
        " \t\n\u000B\f\r".chars().forEach(space -> isSpace[space] = 1);
        double[] counts = split.sums(text.length, (from, to) -> {
            int lines = 0;
            int words = 0;
            int afterSpace = from == 0 ? 1 : isSpace[text[from - 1] & 0xFF];
            for (int i = from; i < to; i++) {
                int character = text[i] & 0xFF;
                lines += ((character ^ '\n') - 1) >>> 31;
                words += afterSpace & ~isSpace[character];
                afterSpace = isSpace[character];
            }
            return new double[] {lines, words};
        });
        return new WordCount((long) counts[0], (long) counts[1], text.length);
    }

    static double[] spectrum(Split split, Muons muons, int bins) {
        int[] offsets = muons.offsets();
        return split.sums(offsets.length - 1, (from, to) -> {
            double[] counts = new double[bins];
            for (int event = from; event < to; event++) {
                addPairs(muons, offsets[event], offsets[event + 1], counts);
            }
            return counts;
        });
    }

    private static void addPairs(Muons muons, int from, int to, double[] counts) {
        int[] charge = muons.charge();
        for (int first = from; first < to; first++) {
            if (charge[first] > 0 && muons.transverseMomentum(first) > EventQuery.LEAST_MOMENTUM) {
                for (int second = from; second < to; second++) {
                    if (charge[second] < 0 && muons.transverseMomentum(second) > EventQuery.LEAST_MOMENTUM) {
                        int bin =
                                (int) (muons.invariantMass(first, second) * (counts.length / EventQuery.GREATEST_MASS));
                        if (bin < counts.length) {
                            counts[bin]++;
                        }
                    }
                }
            }
        }
    }
}
