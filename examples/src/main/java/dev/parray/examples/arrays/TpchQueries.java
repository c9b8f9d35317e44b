package dev.parray.examples.arrays;

import dev.parray.Deferred;
import dev.parray.PArray;

/** Queries 1 and 6 of TPC-H, with the parameters of its validation run. Each is one pass over the columns. */
public final class TpchQueries {
    public static final int Q1_LAST_DAY = LineItems.day("1998-09-02");
    public static final int Q6_FIRST_DAY = LineItems.day("1994-01-01");
    public static final int Q6_LAST_DAY = LineItems.day("1994-12-31");

    private TpchQueries() {}

    /** Q1, the pricing summary: totals by return flag and line status. */
    public static Deferred<PricingSummary> pricingSummary(LineItems items) {
        return PArray.indices(items.count())
                .filter(row -> items.shipDate()[row] <= Q1_LAST_DAY)
                .deferred()
                .collect(PricingSummary::new, (summary, row) -> summary.add(items, row), PricingSummary::addAll);
    }

    /** Q6: the revenue that a year's small discounts gave away. */
    public static Deferred<Double> forecastRevenue(LineItems items) {
        int[] shipDate = items.shipDate();
        double[] discount = items.discount();
        return PArray.indices(items.count())
                .filter(row -> shipDate[row] >= Q6_FIRST_DAY && shipDate[row] <= Q6_LAST_DAY)
                .filter(row -> discount[row] >= 0.05 && discount[row] <= 0.07 && items.quantity()[row] < 24)
                .mapToDouble(row -> items.price()[row] * discount[row])
                .deferred()
                .sum();
    }
}
