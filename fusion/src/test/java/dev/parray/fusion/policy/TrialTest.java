package dev.parray.fusion.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.fusion.policy.Tiering.Phase;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TrialTest {
    private static final int WIDTH = 8;
    private static final int RANGE = 4096;

    private final FakeClock clock = new FakeClock();
    private final Trial trial = new Trial(WIDTH, clock);

    @Test
    void theFirstSlicesAreCheckedAndThenAFew() {
        for (int slice = 0; slice < 200; slice++) {
            assertThat(trial.checksNextSlice()).isEqualTo(slice < 16 || slice % 64 == 0);
            lose(1);
        }
    }

    @Test
    void slicesAreWholeVectorsAndTwoFitInTheRange() {
        assertThat(trial.nextSliceLength(RANGE)).isEqualTo(512);
        assertThat(trial.nextSliceLength(100)).isEqualTo(48);
        lose(1);
        assertThat(trial.nextSliceLength(RANGE)).isEqualTo(4 * WIDTH);
    }

    @Test
    void slicesAtMostDoubleUntilTheyTakeTwelveMicroseconds() {
        lose(Trial.FIRST_CHECKED_SLICES);
        assertThat(IntStream.of(50, 50, 50, 50, 50, 10_000, 10_000)
                        .map(this::runSlice)
                        .toArray())
                .containsExactly(32, 64, 128, 240, 240, 240, 2 * WIDTH);
    }

    @Test
    void aClearLeadWinsAndCheckedSlicesDoNotCount() {
        assertThat(win(Trial.FIRST_CHECKED_SLICES + Trial.LEAD_TO_WIN - 1)).isEqualTo(Phase.ON_TRIAL);
        assertThat(win(1)).isEqualTo(Phase.SWITCHED);
    }

    @Test
    void aLostSliceShortensTheLeadButLeavesNoDebt() {
        lose(Trial.FIRST_CHECKED_SLICES + 20);
        win(Trial.LEAD_TO_WIN - 1);
        lose(1);
        assertThat(win(1)).isEqualTo(Phase.ON_TRIAL);
        assertThat(win(1)).isEqualTo(Phase.SWITCHED);
    }

    @Test
    void aSliceThatWasCutShortDoesNotCount() {
        win(Trial.FIRST_CHECKED_SLICES + Trial.LEAD_TO_WIN - 1);
        assertThat(trial.score(RANGE, 32, 0, 0, true)).isEqualTo(Phase.ON_TRIAL);
    }

    @Test
    void timeAloneDoesNotLoseATrial() {
        lose(Trial.WARM_SLICES);
        clock.advance(Trial.PATIENCE_NANOS + 1);
        assertThat(lose(Trial.WARM_SLICES_TO_LOSE)).isEqualTo(Phase.ON_TRIAL);
        assertThat(lose(1)).isEqualTo(Phase.SLOWER);
    }

    @Test
    void norDoSlicesAloneAndPatienceStartsWhenTheKernelIsWarm() {
        clock.advance(Trial.PATIENCE_NANOS);
        lose(Trial.WARM_SLICES + 2 * Trial.WARM_SLICES_TO_LOSE);
        clock.advance(Trial.PATIENCE_NANOS);
        assertThat(lose(1)).isEqualTo(Phase.ON_TRIAL);
        clock.advance(1);
        assertThat(lose(1)).isEqualTo(Phase.SLOWER);
    }

    @Test
    void aWarmingKernelGetsHalfThePlainTimeAndItsFirstSliceIsFree() {
        lose(1);
        assertThat(trial.isOverBudget()).isFalse();
        lose(1);
        assertBudgetIsMetAfter(2 * 1_000);
        assertThat(trial.emptyCalls()).isPositive();
    }

    @Test
    void aWarmOneGetsASixteenthOfANewBudgetAndNoEmptyCalls() {
        lose(Trial.WARM_SLICES);
        trial.chargeLifted(1_000);
        assertBudgetIsMetAfter(16 * 1_000);
        assertThat(trial.emptyCalls()).isZero();
    }

    @Test
    void anUntimedRangeIsChargedByItsLength() {
        trial.chargeLifted(1_000);
        trial.chargeUntimedPlain(100, CostTest.costing(2));
        assertBudgetIsMetAfter(2 * 1_000 - 250);
    }

    private void assertBudgetIsMetAfter(long plainNanos) {
        trial.chargePlain(plainNanos - 1);
        assertThat(trial.isOverBudget()).isTrue();
        trial.chargePlain(1);
        assertThat(trial.isOverBudget()).isFalse();
    }

    private int runSlice(int liftedNanosPerElement) {
        int length = trial.nextSliceLength(RANGE);
        trial.score(RANGE, length, (long) length * liftedNanosPerElement, 0, false);
        return length;
    }

    /** A tie is a win. */
    private Phase win(int slices) {
        return score(slices, 1_000);
    }

    private Phase lose(int slices) {
        return score(slices, 999);
    }

    private Phase score(int slices, long plainNanos) {
        Phase verdict = Phase.ON_TRIAL;
        for (int i = 0; i < slices; i++) {
            verdict = trial.score(RANGE, 32, 1_000, plainNanos, false);
        }
        return verdict;
    }
}
