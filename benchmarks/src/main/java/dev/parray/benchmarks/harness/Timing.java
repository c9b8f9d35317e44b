package dev.parray.benchmarks.harness;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/**
 * The time of one call.
 *
 * @param nanos the median of the samples
 * @param spread half their range, as a share of the median
 */
record Timing(double nanos, double spread) {
    static Timing of(List<Double> samples) {
        List<Double> sorted = samples.stream().sorted().toList();
        double median = (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
        return new Timing(median, (sorted.getLast() - sorted.getFirst()) / 2 / median);
    }

    /** Three significant digits, or all the whole ones. */
    static String figure(double value) {
        return String.format(Locale.ROOT, value >= 99.95 ? "%.0f" : value >= 9.995 ? "%.1f" : "%.2f", value);
    }

    /** Two significant digits, however small the value. */
    static String significant(double value) {
        return BigDecimal.valueOf(value).round(new MathContext(2)).toPlainString();
    }

    static String duration(double nanos) {
        List<String> units = List.of("ns", "µs", "ms", "s");
        int unit = Math.clamp((long) (Math.log10(nanos) / 3), 0, units.size() - 1);
        return figure(nanos / Math.pow(1000, unit)) + " " + units.get(unit);
    }

    String range() {
        return "±" + Math.round(spread * 100) + "%";
    }

    @Override
    public String toString() {
        return duration(nanos) + " " + range();
    }
}
