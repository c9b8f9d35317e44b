package dev.parray.fusion.policy;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PaceTest {
    private static final long MANY = 1_000_000;

    private final FakeClock clock = new FakeClock();

    @Test
    void quickRangesGrowToTheLongest() {
        assertThat(strides(new Pace(clock, 1, Pace.NEVER), 1)).containsExactly(1, 16, 256, 4096, 32768, 32768);
    }

    @Test
    void slowRangesStayWithinAMillisecondOrOneElement() {
        assertThat(strides(new Pace(clock, 1, Pace.NEVER), 10_000)).containsExactly(1, 16, 64, 64, 64, 64);
        assertThat(strides(new Pace(clock, 64, Pace.NEVER), 5_000_000)).containsExactly(64, 1, 1, 1, 1, 1);
    }

    @Test
    void rangesStayWithinABlockWhileTheyCouldDelaySharing() {
        assertThat(strides(new Pace(clock, 1, 5_000), 1)).containsExactly(1, 16, 256, 4096, 4096, 4096);
    }

    @Test
    void aRangeEndsAtAMultipleOfTheStride() {
        assertThat(new Pace(clock, 64, Pace.NEVER).stop(70)).isEqualTo(128);
    }

    @Test
    void itAsksForSharingOnceItHasSeenEnoughAndEnoughIsLeft() {
        Pace pace = new Pace(clock, 1, 5_000);
        clock.advance(2_499);
        assertThat(pace.isTimeToShare(1, MANY)).isFalse();
        clock.advance(1);
        assertThat(pace.isTimeToShare(1, 4)).isTrue();
        assertThat(pace.isTimeToShare(1, 4)).isFalse();
        clock.advance(1_000_000);
        assertThat(pace.isTimeToShare(1, 1)).isFalse();
    }

    @Test
    void afterAPauseItNeitherCountsThatNorAsksForSharing() {
        Pace pace = new Pace(clock, 1, 5_000);
        clock.advance(1_000_000);
        pace.resume();
        clock.advance(10_100);
        assertThat(pace.isTimeToShare(10, MANY)).isFalse();
        Cost cost = new Cost();
        pace.recordSharedIn(cost);
        assertThat(cost.of(1)).isEqualTo(1_000);
    }

    @Test
    void theLastRangeOfAQuickPassIsNotTimed() {
        Pace pace = new Pace(clock, 16, 5_000);
        clock.advance(132);
        pace.isTimeToShare(16, 100);
        clock.advance(1_000_000);
        pace.isTimeToShare(100, 0);
        Cost cost = new Cost();
        pace.recordIn(cost);
        assertThat(cost.of(1)).isEqualTo(2);
    }

    @Test
    void anUnusedPaceRecordsNothing() {
        Pace pace = new Pace(clock, 1, 5_000);
        Cost cost = new Cost();
        pace.recordIn(cost);
        pace.recordSharedIn(cost);
        assertThat(cost.isKnown()).isFalse();
    }

    private int[] strides(Pace pace, long nanosPerElement) {
        int[] strides = new int[6];
        for (int i = 0; i < strides.length; i++) {
            strides[i] = pace.stop(0);
            clock.advance(strides[i] * nanosPerElement);
            pace.isTimeToShare(strides[i], MANY);
        }
        return strides;
    }
}
