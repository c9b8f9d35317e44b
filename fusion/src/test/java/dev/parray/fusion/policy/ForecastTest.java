package dev.parray.fusion.policy;

import static dev.parray.fusion.policy.CostTest.costing;
import static dev.parray.fusion.policy.Forecast.BLOCK;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.fusion.expr.Reductions;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The first tests follow the table "Who runs a pass" in docs/architecture.md. At 1 ns an element, positions are time. */
class ForecastTest {
    private static final int THREADS = 4;

    private enum Fact {
        STEADY,
        PROVEN,
        MAY_INITIALISE_CLASSES,
        STOPS_EARLY,
        SCANS,
        PARALLEL_WORK
    }

    private final FakeClock clock = new FakeClock();

    @Test
    void functionsThatWereNeverTimedAreSharedAtOnce() {
        assertThat(forecast(new Cost()).sharesAtOnce(2)).isTrue();
        assertThat(forecast(new Cost(), Fact.STOPS_EARLY).sharesAtOnce(2)).isTrue();
    }

    @Test
    void aSteadyPassOfAFewMicrosecondsIsLeftToAContest() {
        Forecast steady = forecast(costing(1), Fact.STEADY);
        assertThat(List.of(2_499, 2_500, 39_999, 40_000).stream().filter(steady::isCloseCall))
                .containsExactly(2_500, 39_999);
        assertThat(List.of(
                        forecast(costing(1)),
                        forecast(new Cost(), Fact.STEADY),
                        forecast(costing(1), Fact.STEADY, Fact.STOPS_EARLY),
                        forecast(costing(1), Fact.STEADY, Fact.MAY_INITIALISE_CLASSES)))
                .noneMatch(other -> other.isCloseCall(20_000));
    }

    @Test
    void aLongerPassIsSharedAtOnce() {
        assertSharedFrom(5_000, forecast(costing(1)));
        assertSharedFrom(25_000, forecast(costing(1), Fact.MAY_INITIALISE_CLASSES));
        assertSharedFrom(20_000, forecast(new Cost(), Fact.STEADY));
    }

    @Test
    void aShortSteadyPassReadsNoClock() {
        assertThat(Forecast.isBrief(costing(1), 2_499, true, false)).isTrue();
        assertThat(Forecast.isBrief(costing(1), 2_500, true, false)).isFalse();
        Forecast steady = forecast(costing(1), Fact.STEADY);
        assertThat(steady.paceOfCaller(clock, 2_499, true)).isNull();
        assertThat(steady.isWorthTiming(2_499)).isFalse();
    }

    @Test
    void norDoesAVeryShortOneThatWasQuickInAJobWithOtherWork() {
        assertThat(Forecast.isBrief(costing(1), 256, false, true)).isTrue();
        assertThat(Forecast.isBrief(costing(1), 257, false, true)).isFalse();
        assertThat(Forecast.isBrief(costing(1), 256, false, false)).isFalse();
        assertThat(Forecast.isBrief(costing(10), 256, false, true)).isFalse();
        assertThat(Forecast.isBrief(new Cost(), 256, false, true)).isFalse();
    }

    @Test
    void aShortPassThatTurnsOutSlowSharesTheRest() {
        assertStartsAloneAndSharesIfSlow(forecast(costing(1)), 100);
    }

    @Test
    void soDoesALongOneThatMayStopEarly() {
        assertStartsAloneAndSharesIfSlow(forecast(costing(1), Fact.STEADY, Fact.STOPS_EARLY), 1_000_000);
    }

    @Test
    void fewOrVerySlowBlocksAreSharedOneAtATime() {
        long many = 2L * THREADS * BLOCK;
        assertThat(forecast(costing(4), Fact.PARALLEL_WORK).sharesWithinBlocks(many - 1))
                .isTrue();
        assertThat(forecast(costing(4), Fact.PARALLEL_WORK).sharesWithinBlocks(many))
                .isFalse();
        assertThat(forecast(costing(5_000), Fact.PARALLEL_WORK).sharesWithinBlocks(many))
                .isTrue();
        assertThat(forecast(new Cost(), Fact.PARALLEL_WORK).sharesWithinBlocks(8))
                .isTrue();
        assertThat(forecast(costing(3), Fact.PARALLEL_WORK).sharesWithinBlocks(BLOCK))
                .isFalse();
        assertThat(forecast(costing(5_000)).sharesWithinBlocks(BLOCK)).isFalse();
    }

    @Test
    void aGangOfOneOrASinglePositionCannotShare() {
        assertThat(forecast(1, new Cost()).canShare(1_000_000)).isFalse();
        assertThat(forecast(new Cost()).canShare(1)).isFalse();
        assertThat(forecast(new Cost()).canShare(2)).isTrue();
    }

    @Test
    void aPassThatIsConfinedToItsCallerNeverAsksForHelp() {
        Pace pace = requireNonNull(forecast(new Cost()).paceOfCaller(clock, 100, false));
        clock.advance(1_000_000_000);
        assertThat(pace.isTimeToShare(1, 99)).isFalse();
    }

    @Test
    void aSteadyPassIsTimedAgainIfItIsSlowOrLong() {
        assertThat(forecast(costing(1), Fact.STEADY).isWorthTiming(2_500)).isTrue();
        assertThat(forecast(new Cost(), Fact.STEADY).isWorthTiming(8 * BLOCK)).isTrue();
    }

    @Test
    void theFirstRangeInAJobIsAsShortAsTheFunctionsAllow() {
        assertThat(firstRangeInJob(forecast(new Cost()), 1_000)).isEqualTo(1);
        assertThat(firstRangeInJob(forecast(new Cost(), Fact.PROVEN), 256)).isEqualTo(1);
        assertThat(firstRangeInJob(forecast(new Cost(), Fact.PROVEN), 257)).isEqualTo(64);
        assertThat(firstRangeInJob(forecast(new Cost(), Fact.SCANS), 1_000)).isEqualTo(BLOCK);
        assertThat(forecast(new Cost(), Fact.STEADY).paceInJob(clock, 1_000)).isNull();
    }

    @Test
    void theGrainIsAboutAMicrosecondOfWorkWithinAFairShare() {
        long fair = 256;
        long positions = 16 * THREADS * fair;
        assertThat(forecast(costing(30)).grain(positions)).isEqualTo(32);
        assertThat(forecast(costing(30), Fact.PROVEN).grain(positions)).isEqualTo(64);
        assertThat(forecast(costing(30), Fact.STOPS_EARLY).grain(positions)).isEqualTo(128);
        assertThat(forecast(costing(1e6)).grain(positions)).isEqualTo(fair / 16);
        assertThat(forecast(new Cost()).grain(positions)).isEqualTo(fair / 64);
        assertThat(forecast(costing(0.1)).grain(positions)).isEqualTo(fair);
        assertThat(forecast(costing(0.1), Fact.STEADY).grain(positions)).isEqualTo(4 * fair);
        assertThat(forecast(new Cost()).grain(8)).isEqualTo(1);
        assertThat(forecast(costing(1)).grain(1L << 40)).isEqualTo(Forecast.LONGEST_RANGE);
    }

    @Test
    void aStallIsALongWaitAndLongerThanEightBlocks() {
        assertThat(forecast(costing(1)).isStall(60_000)).isFalse();
        assertThat(forecast(costing(1)).isStall(60_001)).isTrue();
        assertThat(forecast(costing(10)).isStall(80 * BLOCK)).isFalse();
        assertThat(forecast(costing(10)).isStall(80 * BLOCK + 1)).isTrue();
    }

    @Test
    void itsLengthsAreThoseOfTheEngine() {
        assertThat(List.of(BLOCK, Forecast.LONGEST_RANGE)).containsExactly(Reductions.BLOCK, Reductions.LONGEST_RANGE);
    }

    private static void assertSharedFrom(long positions, Forecast forecast) {
        assertThat(forecast.sharesAtOnce(positions - 1)).isFalse();
        assertThat(forecast.sharesAtOnce(positions)).isTrue();
    }

    private void assertStartsAloneAndSharesIfSlow(Forecast forecast, long positions) {
        assertThat(forecast.sharesAtOnce(positions)).isFalse();
        Pace pace = requireNonNull(forecast.paceOfCaller(clock, positions, true));
        assertThat(pace.isTimeToShare(1, positions - 1)).isFalse();
        clock.advance(10_000);
        assertThat(pace.isTimeToShare(1, positions - 2)).isTrue();
    }

    private int firstRangeInJob(Forecast forecast, long positions) {
        return requireNonNull(forecast.paceInJob(clock, positions)).stop(0);
    }

    private static Forecast forecast(Cost cost, Fact... facts) {
        return forecast(THREADS, cost, facts);
    }

    private static Forecast forecast(int threads, Cost cost, Fact... given) {
        List<Fact> facts = List.of(given);
        return new Forecast(
                cost,
                threads,
                facts.contains(Fact.STEADY),
                facts.contains(Fact.PROVEN),
                facts.contains(Fact.MAY_INITIALISE_CLASSES),
                facts.contains(Fact.STOPS_EARLY),
                facts.contains(Fact.SCANS),
                facts.contains(Fact.PARALLEL_WORK));
    }
}
