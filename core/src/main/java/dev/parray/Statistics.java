package dev.parray;

import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Total;
import java.util.DoubleSummaryStatistics;
import java.util.IntSummaryStatistics;
import java.util.LongSummaryStatistics;

/** Makes the JDK's statistics objects from the totals of {@link Reductions#STATISTICS}. */
final class Statistics {
    private static final int SUM = 0;
    private static final int MIN = 1;
    private static final int MAX = 2;

    private Statistics() {}

    static IntSummaryStatistics ofInts(Total[] totals) {
        Total sum = totals[SUM];
        return new IntSummaryStatistics(sum.count(), totals[MIN].asInt(), totals[MAX].asInt(), sum.exactSum());
    }

    static LongSummaryStatistics ofLongs(Total[] totals) {
        Total sum = totals[SUM];
        return new LongSummaryStatistics(sum.count(), totals[MIN].bits(), totals[MAX].bits(), sum.exactSum());
    }

    static DoubleSummaryStatistics ofFloats(Total[] totals) {
        return of(totals[SUM], totals[MIN].asFloat(), totals[MAX].asFloat());
    }

    static DoubleSummaryStatistics ofDoubles(Total[] totals) {
        return of(totals[SUM], totals[MIN].asDouble(), totals[MAX].asDouble());
    }

    private static DoubleSummaryStatistics of(Total sum, double min, double max) {
        if (!Double.isNaN(sum.asDouble()) || Double.isNaN(min)) {
            return new DoubleSummaryStatistics(sum.count(), min, max, sum.asDouble());
        }
        // Opposite infinities give a NaN sum with no NaN element. The constructor refuses that, but combine does not.
        DoubleSummaryStatistics statistics = new DoubleSummaryStatistics(1, min, max, Double.POSITIVE_INFINITY);
        statistics.combine(new DoubleSummaryStatistics(sum.count() - 1, min, max, Double.NEGATIVE_INFINITY));
        return statistics;
    }
}
