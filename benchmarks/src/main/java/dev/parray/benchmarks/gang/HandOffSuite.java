package dev.parray.benchmarks.gang;

import dev.parray.benchmarks.harness.Case;
import dev.parray.benchmarks.harness.Peer;
import dev.parray.benchmarks.harness.Suite;
import dev.parray.benchmarks.harness.Trial;
import dev.parray.gang.Gang;
import dev.parray.gang.bridge.Gangs;
import dev.parray.gang.work.Job;
import dev.parray.gang.work.Scope;
import java.util.List;
import java.util.stream.LongStream;

/**
 * The fixed cost of using other threads: a job that cannot end until a worker has taken part, beside a parallel stream
 * that sums 1,000 numbers. The job does no work, so both answer with whether they came through.
 */
public final class HandOffSuite implements Suite {
    private static final int SPINS_BEFORE_YIELDING = 1000;

    @Override
    public List<Case> cases() {
        return List.of(
                Case.of("to a spinning worker and back", HandOffSuite::trial).at(1000));
    }

    private static Trial trial(int n) {
        Scope scope = Scope.call(Gangs.crewOf(Gang.of(2)), null, Scope::current);
        return new Trial()
                .add(Sums.GANG, () -> new RoundTrip(scope).make() ? 1L : 0L)
                .add(
                        Peer.PARALLEL_STREAM.warmingUp(1500),
                        () -> LongStream.range(0, n).parallel().sum() == n * (n - 1L) / 2 ? 1L : 0L);
    }

    private static final class RoundTrip extends Job {
        private volatile boolean secondUnitRan;

        RoundTrip(Scope scope) {
            super(scope, 2, 1);
        }

        boolean make() {
            share();
            return secondUnitRan;
        }

        @Override
        protected boolean mayInitialiseClasses() {
            return false;
        }

        @Override
        @SuppressWarnings("ThreadPriorityCheck") // On one processor the worker could not come otherwise.
        protected void run(int seat, long from, long to) {
            if (from == 1) {
                secondUnitRan = true;
            }
            for (int spin = 0; !secondUnitRan; spin++) {
                if (spin < SPINS_BEFORE_YIELDING) {
                    Thread.onSpinWait();
                } else {
                    Thread.yield();
                }
            }
        }
    }
}
