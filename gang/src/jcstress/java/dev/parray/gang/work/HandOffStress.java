package dev.parray.gang.work;

import dev.parray.gang.bridge.Gangs;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.parray.gang.Gang;
import java.util.function.IntConsumer;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.IIZ_Result;
import org.openjdk.jcstress.infra.results.II_Result;

/**
 * The real protocol, with a jcstress actor in the worker's place. All the data is in plain fields, so only the
 * protocol can make it visible. The last part of a result says whether the helper took part.
 */
public final class HandOffStress {
    private static final Gang GANG = Gang.of(2);
    private static final Scope SCOPE = Scope.call(Gangs.crewOf(GANG), null, Scope::current);
    private static final Roster ROSTER = Gangs.crewOf(GANG).roster();
    private static final Worker STAND_IN = new Worker(ROSTER, "stress", 1, true);
    private static final int LOOKS = 8;

    static {
        // With nobody asleep, no owner starts a thread.
        ROSTER.sleepers.set(0);
    }

    private HandOffStress() {}

    private static void help() {
        for (int look = 0; look < LOOKS && !ROSTER.board.helpAny(STAND_IN, 0); look++) {
            Thread.onSpinWait();
        }
    }

    private static final class Pair extends Job {
        private final IntConsumer action;
        boolean helped;

        Pair(IntConsumer action) {
            super(SCOPE, 2, 1);
            this.action = action;
        }

        @Override
        protected boolean mayInitialiseClasses() {
            return false;
        }

        @Override
        protected void run(int seat, long from, long to) {
            if (seat != 0) {
                helped = true;
            }
            // Without a pause the owner is nearly always through before the helper has arrived.
            for (int spin = 0; from == 0 && spin < LOOKS; spin++) {
                Thread.onSpinWait();
            }
            action.accept((int) from);
        }
    }

    @JCStressTest
    @Outcome(id = "7, 7, .*", expect = ACCEPTABLE, desc = "Each unit ran once, saw its input, and was seen")
    @Outcome(expect = FORBIDDEN, desc = "A unit was lost or repeated, or a write was not visible")
    @State
    public static class EachUnitOnce {
        private final int[] output = new int[2];
        private int input;

        @Actor
        public void owner(IIZ_Result result) {
            input = 7;
            Pair job = new Pair(unit -> output[unit] += input);
            job.share();
            result.r1 = output[0];
            result.r2 = output[1];
            result.r3 = job.helped;
        }

        @Actor
        public void helper() {
            help();
        }
    }

    @JCStressTest
    @Outcome(id = "0, 0, .*", expect = ACCEPTABLE, desc = "The lower failure was thrown, and nothing ran afterwards")
    @Outcome(expect = FORBIDDEN, desc = "The wrong failure, or work after the throw")
    @State
    public static class LowestFailureThenSilence {
        private static final RuntimeException[] FAILURES = {new RuntimeException(), new RuntimeException()};
        private final int[] runs = new int[2];
        private int runsAtTheThrow;

        @Actor
        public void owner(IIZ_Result result) {
            Pair job = new Pair(unit -> {
                runs[unit]++;
                throw FAILURES[unit];
            });
            result.r1 = -1;
            try {
                job.share();
            } catch (RuntimeException failure) {
                result.r1 = failure == FAILURES[0] ? 0 : 1;
            }
            runsAtTheThrow = runs[0] + runs[1];
            result.r3 = job.helped;
        }

        @Actor
        public void helper() {
            help();
        }

        @Arbiter
        public void afterwards(IIZ_Result result) {
            result.r2 = runs[0] + runs[1] - runsAtTheThrow;
        }
    }

    @JCStressTest
    @Outcome(id = "3, 3", expect = ACCEPTABLE, desc = "Both jobs ran whole")
    @Outcome(expect = FORBIDDEN, desc = "The owners mixed up their desks or jobs")
    @State
    public static class TwoOwnersHelpingEachOther {
        @Actor
        public void first(II_Result result) {
            result.r1 = shareThenHelp();
        }

        @Actor
        public void second(II_Result result) {
            result.r2 = shareThenHelp();
        }

        private static int shareThenHelp() {
            int[] output = new int[2];
            new Pair(unit -> output[unit] += unit + 1).share();
            int sum = output[0] + output[1];
            help();
            return sum;
        }
    }
}
