package dev.parray.fusion.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.fusion.policy.Tiering.Phase;
import org.junit.jupiter.api.Test;

class TieringTest {
    private static final int WIDTH = 8;
    private static final int RANGE = 1_000;
    private static final long MILLISECOND = 1_000_000;

    private final FakeClock clock = new FakeClock();
    private final Tiering tiering = new Tiering();

    @Test
    void theFirstPassOfAllIsHotAfter200Milliseconds() {
        assertThat(rangesUntilHot(MILLISECOND, RANGE)).isEqualTo(201);
    }

    @Test
    void aLaterOneAfterFour() {
        clock.noteLifterLoaded();
        assertThat(rangesUntilHot(MILLISECOND / 10, RANGE)).isEqualTo(41);
    }

    @Test
    void aVeryLongCallGetsHotSooner() {
        assertThat(rangesUntilHot(MILLISECOND, 501 * RANGE)).isEqualTo(17 + 12);
    }

    @Test
    void itTakesEightRangesHoweverSlowTheyAre() {
        assertThat(rangesUntilHot(60_000 * MILLISECOND, RANGE)).isEqualTo(8);
    }

    @Test
    void shortQuickRangesAddHeatWithoutBeingTimed() {
        clock.noteLifterLoaded();
        assertThat(tiering.addUntimedHeat(256, new Cost())).isFalse();
        assertThat(tiering.addUntimedHeat(1, CostTest.costing(400))).isFalse();
        for (int call = 0; call <= 8_000; call++) {
            assertThat(tiering.claimLifting(clock)).isFalse();
            assertThat(tiering.addUntimedHeat(100, CostTest.costing(1))).isTrue();
        }
        assertThat(tiering.claimLifting(clock)).isTrue();
    }

    @Test
    void oneThreadLiftsAndOnlyOnce() {
        rangesUntilHot(MILLISECOND, RANGE);
        assertThat(tiering.claimLifting(clock)).isFalse();
        tiering.noteLifted(WIDTH, clock);
        tiering.release();
        assertThat(tiering.phase()).isEqualTo(Phase.ON_TRIAL);
        assertThat(tiering.claimLifting(clock)).isFalse();
        assertThat(tiering.claimTrial(RANGE, false)).isTrue();
    }

    @Test
    void aPassThatCouldNotBeLiftedJustThenStartsColdAgain() {
        rangesUntilHot(MILLISECOND, RANGE);
        tiering.noteLiftingFailed();
        tiering.release();
        assertThat(tiering.phase()).isEqualTo(Phase.COLD);
        assertThat(rangesUntilHot(MILLISECOND, RANGE)).isEqualTo(201);
    }

    @Test
    void aPassInWhichNothingLiftsIsRefused() {
        tiering.noteLifted(0, clock);
        assertThat(tiering.phase()).isEqualTo(Phase.REFUSED);
        assertThat(tiering.mayRunLifted(RANGE)).isFalse();
        assertThat(tiering.claimTrial(RANGE, false)).isFalse();
    }

    @Test
    void vectorsNeedRoom() {
        tiering.noteLifted(WIDTH, clock);
        assertThat(tiering.mayRunLifted(2 * WIDTH - 1)).isFalse();
        assertThat(tiering.mayRunLifted(2 * WIDTH)).isTrue();
        assertThat(tiering.claimTrial(4 * WIDTH - 1, false)).isFalse();
        assertThat(tiering.claimTrial(4 * WIDTH, true)).isFalse();
        assertThat(tiering.claimTrial(4 * WIDTH, false)).isTrue();
    }

    @Test
    void liftedCodeWithoutVectorsNeedsOnlyAnElementForEachSlice() {
        tiering.noteLifted(1, clock);
        assertThat(tiering.mayRunLifted(1)).isTrue();
        assertThat(tiering.claimTrial(1, true)).isFalse();
        assertThat(tiering.claimTrial(2, true)).isTrue();
    }

    @Test
    void oneThreadAtATimeGoesOnWithAnOpenTrial() {
        Trial trial = startTrial();
        assertThat(tiering.noteVerdict(Phase.ON_TRIAL, false)).isFalse();
        assertThat(tiering.claimTrial(RANGE, false)).isFalse();
        tiering.release();
        assertThat(tiering.claimTrial(RANGE, false)).isTrue();
        assertThat(tiering.trial(clock)).isSameAs(trial);
    }

    @Test
    void aFasterKernelIsSwitchedTo() {
        finish(startTrial(), 1, 2);
        assertThat(tiering.phase()).isEqualTo(Phase.SWITCHED);
        assertThat(tiering.mayRunLifted(RANGE)).isTrue();
    }

    @Test
    void aFailedCheckRefusesWhateverTheVerdict() {
        for (Phase verdict : new Phase[] {Phase.ON_TRIAL, Phase.SWITCHED, Phase.SLOWER}) {
            startTrial();
            assertThat(tiering.noteVerdict(verdict, true)).isTrue();
            tiering.release();
            assertThat(tiering.phase()).isEqualTo(Phase.REFUSED);
            assertThat(tiering.mayRunLifted(RANGE)).isFalse();
        }
    }

    @Test
    void aSlowerKernelIsDroppedUntilARangeIsEightTimesAsLong() {
        Trial lost = startTrial();
        finish(lost, 2, 1);
        assertThat(tiering.phase()).isEqualTo(Phase.SLOWER);
        assertThat(tiering.claimTrial(8 * RANGE - 1, false)).isFalse();
        assertThat(tiering.claimTrial(8 * RANGE, false)).isTrue();
        Trial retrial = tiering.trial(clock);
        assertThat(retrial).isNotSameAs(lost);
        assertThat(tiering.phase()).isEqualTo(Phase.ON_TRIAL);
        finish(retrial, 1, 2);
        assertThat(tiering.phase()).isEqualTo(Phase.SWITCHED);
    }

    /** Leaves the claim held. */
    private int rangesUntilHot(long nanosPerRange, long extent) {
        int ranges = 0;
        for (; ranges < 1_000 && !tiering.claimLifting(clock); ranges++) {
            tiering.addHeat(nanosPerRange, RANGE, extent, clock);
        }
        return ranges;
    }

    private Trial startTrial() {
        tiering.noteLifted(WIDTH, clock);
        assertThat(tiering.claimTrial(RANGE, false)).isTrue();
        return tiering.trial(clock);
    }

    private void finish(Trial trial, long liftedNanos, long plainNanos) {
        for (int slice = 0; slice < 10_000 && tiering.phase() == Phase.ON_TRIAL; slice++) {
            clock.advance(10 * MILLISECOND);
            tiering.noteVerdict(trial.score(RANGE, 32, liftedNanos, plainNanos, false), false);
        }
        tiering.release();
    }
}
