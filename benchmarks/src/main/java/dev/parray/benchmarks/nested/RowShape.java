package dev.parray.benchmarks.nested;

import dev.parray.benchmarks.harness.Inputs;
import java.util.stream.IntStream;

/** Ways of cutting n elements into rows. */
public enum RowShape {
    MEAN_2("mean length 2"),
    MEAN_20("mean length 20"),
    MEAN_500("mean length 500"),
    POWER_LAW("power law"),
    ONE_HUGE("one row holds 90%");

    private static final int SEED = 9;
    private static final int LONGEST_POWER_LAW_ROW = 1 << 20;

    private final String label;

    RowShape(String label) {
        this.label = label;
    }

    /** Where each row starts, and lastly n. */
    public int[] offsets(int n) {
        IntStream.Builder offsets = IntStream.builder().add(0);
        for (int row = 0, end = 0; end < n; row++) {
            end = Math.min(n, end + length(row, n));
            offsets.add(end);
        }
        return offsets.build().toArray();
    }

    private int length(int row, int n) {
        return switch (this) {
            case MEAN_2 -> Inputs.below(5, SEED, row);
            case MEAN_20 -> Inputs.below(41, SEED, row);
            case MEAN_500 -> Inputs.below(1001, SEED, row);
            case POWER_LAW -> LONGEST_POWER_LAW_ROW / (1 + Inputs.below(LONGEST_POWER_LAW_ROW, SEED, row));
            case ONE_HUGE -> row == n / 400 ? n / 10 * 9 : MEAN_20.length(row, n);
        };
    }

    @Override
    public String toString() {
        return label;
    }
}
