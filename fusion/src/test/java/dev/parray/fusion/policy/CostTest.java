package dev.parray.fusion.policy;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CostTest {
    private final Cost cost = new Cost();

    /** A cost that has been measured. */
    static Cost costing(double nanosPerElement) {
        Cost cost = new Cost();
        cost.record(100 + Math.round(nanosPerElement * 1024), 1024);
        return cost;
    }

    @Test
    void theFirstTimeIsTakenLessTheOverhead() {
        assertThat(cost.isKnown()).isFalse();
        cost.record(300, 100);
        assertThat(cost.of(1)).isEqualTo(2);
    }

    @Test
    void aTimeOfNothingStillMakesItKnown() {
        cost.record(0, 100);
        assertThat(cost.of(1)).isEqualTo(0.01f);
    }

    @Test
    void onlyALargeChangeIsWritten() {
        cost.record(10_100, 1_000);
        cost.record(12_100, 1_000);
        cost.record(8_600, 1_000);
        assertThat(cost.of(1)).isEqualTo(10);
        cost.record(13_100, 1_000);
        assertThat(cost.of(1)).isEqualTo(13);
        cost.record(10_100, 1_000);
        assertThat(cost.of(1)).isEqualTo(10);
    }

    @Test
    void aVeryShortTimeMayLowerItButNotRaiseIt() {
        cost.record(10_100, 1_000);
        cost.record(900, 1);
        assertThat(cost.of(1)).isEqualTo(10);
        cost.record(150, 10);
        assertThat(cost.of(1)).isEqualTo(5);
    }

    @Test
    void veryShortRangesInAJobAlwaysLowerAKnownCost() {
        cost.recordShared(10_100, 1_000, 100);
        assertThat(cost.of(1)).isEqualTo(10);
        cost.recordShared(50_100, 1_000, 100);
        assertThat(cost.of(1)).isEqualTo(9);
        cost.recordShared(50_100, 1_000, 10);
        assertThat(cost.of(1)).isEqualTo(50);
    }
}
