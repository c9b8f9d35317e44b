package dev.parray.fusion.policy;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ContestTest {
    private final Contest contest = new Contest();

    @Test
    void eachRoundTakesTheWayThatWasFasterInTheOneBefore() {
        int mostly = Contest.ROUND - Contest.TURN_ALONE;
        assertThat(sharedCallsInRound(3, 2)).isEqualTo(mostly);
        assertThat(sharedCallsInRound(1, 2)).isEqualTo(Contest.SHARED_TURN);
        assertThat(sharedCallsInRound(1, 2)).isEqualTo(mostly);
    }

    private int sharedCallsInRound(float sharedCost, float costAlone) {
        int shared = 0;
        for (int i = 0; i < Contest.ROUND; i++) {
            int call = contest.nextCall();
            shared += contest.shares(call) ? 1 : 0;
            if (Contest.isTimed(call)) {
                contest.record(call, contest.shares(call) ? sharedCost : costAlone);
            }
        }
        return shared;
    }
}
