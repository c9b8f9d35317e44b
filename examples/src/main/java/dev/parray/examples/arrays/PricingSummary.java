package dev.parray.examples.arrays;

import java.util.ArrayList;
import java.util.List;

/** The running totals of TPC-H's query 1. */
public final class PricingSummary {
    private static final String FLAGS = "ANR";
    private static final String STATUSES = "FO";
    private static final int TOTALS_PER_GROUP = 6;

    private final double[] totals = new double[FLAGS.length() * STATUSES.length() * TOTALS_PER_GROUP];

    /** The sums over one group of rows. The query's averages are these over the count. */
    public record Group(
            char returnFlag,
            char lineStatus,
            double quantity,
            double price,
            double discountedPrice,
            double charge,
            double discount,
            long count) {}

    public void add(LineItems items, int row) {
        // Shifts rank A, N, R and F, O with no branch to mispredict.
        int flag = (items.returnFlag()[row] - 'A') >> 3;
        int status = (items.lineStatus()[row] - 'F') >> 3;
        int at = start(flag, status);
        double discounted = items.price()[row] * (1 - items.discount()[row]);
        totals[at] += items.quantity()[row];
        totals[at + 1] += items.price()[row];
        totals[at + 2] += discounted;
        totals[at + 3] += discounted * (1 + items.tax()[row]);
        totals[at + 4] += items.discount()[row];
        totals[at + 5]++;
    }

    public void addAll(PricingSummary other) {
        for (int i = 0; i < totals.length; i++) {
            totals[i] += other.totals[i];
        }
    }

    /** The groups that have rows, by flag and then by status. */
    public List<Group> groups() {
        List<Group> groups = new ArrayList<>();
        for (int flag = 0; flag < FLAGS.length(); flag++) {
            for (int status = 0; status < STATUSES.length(); status++) {
                int at = start(flag, status);
                if (totals[at + 5] > 0) {
                    groups.add(new Group(
                            FLAGS.charAt(flag),
                            STATUSES.charAt(status),
                            totals[at],
                            totals[at + 1],
                            totals[at + 2],
                            totals[at + 3],
                            totals[at + 4],
                            (long) totals[at + 5]));
                }
            }
        }
        return groups;
    }

    private static int start(int flag, int status) {
        return (flag * STATUSES.length() + status) * TOTALS_PER_GROUP;
    }
}
