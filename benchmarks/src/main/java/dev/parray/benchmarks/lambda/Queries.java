package dev.parray.benchmarks.lambda;

import static dev.parray.benchmarks.lambda.Finance.scaled;

import dev.parray.benchmarks.harness.Inputs;
import java.util.List;
import java.util.Set;

/** Filters and expressions over the columns of a table. */
final class Queries {
    static final List<Workload> ALL = List.of(
            new Workload("revenue where three ranges hold", Queries::revenue),
            new Workload("status in a list, or overdue", Queries::statusOrOverdue),
            new Workload("weekday office hours", Queries::officeHours),
            new Workload("nullable column by bitmap", Queries::nullable),
            new Workload("leap years", Queries::leapYears),
            new Workload("key in a Set", Queries::inSet));

    private Queries() {}

    private record Range(int low, int high) {
        boolean contains(int value) {
            return value >= low && value < high;
        }
    }

    private static Job revenue(int n) {
        int[] shipDay = Inputs.ints(n, 1, 2_500);
        int[] quantity = Inputs.ints(n, 2, 50);
        double[] discount = scaled(n, 3, 0, 0.1);
        double[] price = scaled(n, 4, 900, 100_000);
        Range year = new Range(730, 1_095);
        return Job.sumOverIndices(n, i -> {
            boolean wanted =
                    year.contains(shipDay[i]) && discount[i] >= 0.05 && discount[i] <= 0.07 && quantity[i] < 24;
            return wanted ? price[i] * discount[i] : 0;
        });
    }

    private static Job statusOrOverdue(int n) {
        int[] status = Inputs.ints(n, 1, 10);
        long[] due = Inputs.longs(n, 2, 1_000_000);
        long now = 200_000;
        return Job.countIndices(n, i -> switch (status[i]) {
            case 1, 4, 7 -> true;
            case 9 -> false;
            default -> due[i] < now;
        });
    }

    private static Job officeHours(int n) {
        long[] seconds = Inputs.longs(n, 1, Integer.MAX_VALUE);
        int zoneOffset = -5 * 3_600;
        return Job.countIndices(n, i -> {
            long local = seconds[i] + zoneOffset;
            int weekday = Math.floorMod(Math.floorDiv(local, 86_400) + 3, 7);
            int hour = Math.floorMod(local, 86_400) / 3_600;
            return weekday < 5 && hour >= 9 && hour < 17;
        });
    }

    private static Job nullable(int n) {
        double[] amount = Inputs.doubles(n, 1);
        byte[] validity = new byte[n / 8 + 1];
        for (int i = 0; i < validity.length; i++) {
            validity[i] = (byte) (Inputs.bits(2, i) | Inputs.bits(3, i));
        }
        double fallback = 0.5;
        return Job.sumOverIndices(n, i -> (validity[i >> 3] >> (i & 7) & 1) == 0 ? fallback : amount[i]);
    }

    private static Job leapYears(int n) {
        int[] year = Inputs.ints(n, 1, 3_000);
        return Job.countIndices(n, i -> year[i] % 4 == 0 && (year[i] % 100 != 0 || year[i] % 400 == 0));
    }

    private static Job inSet(int n) {
        int[] region = Inputs.ints(n, 1, 50);
        Set<Integer> wanted = Set.of(3, 11, 17, 29, 42);
        return Job.countIndices(n, i -> wanted.contains(region[i]));
    }
}
