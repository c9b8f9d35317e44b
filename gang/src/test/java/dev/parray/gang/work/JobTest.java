package dev.parray.gang.work;

import static dev.parray.gang.Jobs.arriveAndAwait;
import static dev.parray.gang.Jobs.await;
import static dev.parray.gang.Jobs.each;
import static dev.parray.gang.Jobs.meet;
import static dev.parray.gang.Jobs.on;
import static dev.parray.gang.Jobs.onGangOf;
import static dev.parray.gang.Jobs.sum;
import static dev.parray.gang.Jobs.workersOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.parray.gang.Gang;
import dev.parray.gang.bridge.Gangs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class JobTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void runsEveryUnitOnceInAlignedChunksOnExclusiveSeats(int threads) {
        onGangOf(threads, () -> {
            for (int units = 0; units <= 130; units++) {
                for (int grain : new int[] {1, 2, 3, 16, 1000}) {
                    checkCoverage(threads, units, grain);
                }
            }
            checkCoverage(threads, 100_003, 7);
        });
    }

    private static void checkCoverage(int threads, int units, int grain) {
        int[] runs = new int[units];
        AtomicIntegerArray occupants = new AtomicIntegerArray(threads);
        Thread caller = Thread.currentThread();
        new Job(Scope.current(), units, grain) {
            @Override
            protected void run(int seat, long from, long to) {
                assertThat(occupants.incrementAndGet(seat)).isOne();
                assertThat(seat == 0).isEqualTo(Thread.currentThread().equals(caller));
                assertThat(from % grain).isZero();
                for (long unit = from; unit < to; unit++) {
                    runs[(int) unit]++;
                }
                occupants.decrementAndGet(seat);
            }
        }.share();
        assertThat(Arrays.stream(runs).filter(count -> count == 1).count()).isEqualTo(units);
    }

    @ParameterizedTest
    @ValueSource(longs = {Long.MAX_VALUE, Long.MAX_VALUE - 1, Long.MAX_VALUE / 2, Long.MAX_VALUE / 3, 1L << 50})
    void coversTheLargestJob(long grain) {
        AtomicLong covered = new AtomicLong();
        onGangOf(
                3,
                () -> new Job(Scope.current(), Long.MAX_VALUE, grain) {
                    @Override
                    protected void run(int seat, long from, long to) {
                        assertThat(to).isGreaterThan(from);
                        covered.addAndGet(to - from);
                    }
                }.share());
        assertThat(covered).hasValue(Long.MAX_VALUE);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 7, 40})
    void fewSlowUnitsUseEveryThreadFromTheFirstCall(int threads) {
        try (Gang gang = Gang.of(threads)) {
            on(gang, () -> meet(threads));
            assertThat(workersOf(gang)).hasSize(threads - 1);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void aChunkInOrderMayWaitForTheOneBefore(int threads) {
        AtomicLong reached = new AtomicLong();
        onGangOf(threads, () -> new Chain(1000, reached, -1).share());
        assertThat(reached).hasValue(1000);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void aFailureReleasesTheChunksThatWaitForIt(int threads) {
        AtomicLong reached = new AtomicLong();
        assertThatIllegalStateException()
                .isThrownBy(() -> onGangOf(threads, () -> new Chain(1000, reached, 300).share()));
        assertThat(reached).hasValue(300);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 7})
    void stopAfterDiscardsAHigherFailureThatCameFirst(int threads) {
        AtomicBoolean failed = new AtomicBoolean();
        AtomicBoolean lowerRan = new AtomicBoolean();
        onGangOf(
                threads,
                () -> new Job(Scope.current(), 2, 1) {
                    @Override
                    protected void run(int seat, long from, long to) {
                        if (from == 1) {
                            failed.set(true);
                            throw new IllegalStateException("not needed");
                        }
                        await(failed::get);
                        stopAfter(0);
                        lowerRan.set(isNeeded(0) && !isNeeded(1));
                    }
                }.share());
        assertThat(lowerRan).isTrue();
    }

    @Test
    void runAloneKeepsOrderAndThreadAndCountsNoSynchronisation() {
        try (Gang gang = Gang.of(4)) {
            List<Long> order = new ArrayList<>();
            on(gang, () -> each(4, 1, order::add).runAlone());
            assertThat(order).containsExactly(0L, 1L, 2L, 3L);
            assertThat(gang.synchronisations()).isZero();
            assertThat(workersOf(gang)).isEmpty();
        }
    }

    @Test
    void chunksInheritGangAndAttachment() {
        try (Gang gang = Gang.of(3)) {
            CountDownLatch everybody = new CountDownLatch(3);
            Set<Object> seen = ConcurrentHashMap.newKeySet();
            Scope.call(
                    Gangs.crewOf(gang),
                    "settings",
                    () -> sum(3, _ -> {
                        arriveAndAwait(everybody);
                        seen.add(List.of(
                                Gangs.of(Scope.current()), Scope.current().attachment()));
                        return 0;
                    }));
            assertThat(seen).containsExactly(List.of(gang, "settings"));
            assertThat(Scope.current().attachment()).isNull();
        }
    }

    @Test
    void aParkedOwnerWakesToHelpAJobNestedInItsOwn() {
        onGangOf(2, () -> {
            Thread caller = Thread.currentThread();
            CountDownLatch both = new CountDownLatch(2);
            each(2, 1, _ -> {
                        arriveAndAwait(both);
                        if (!Thread.currentThread().equals(caller)) {
                            await(() -> LockSupport.getBlocker(caller) instanceof Job);
                            meet(2);
                        }
                    })
                    .share();
        });
    }

    @Test
    void aWaitingOwnerRunsNoStrangersChunk() throws InterruptedException {
        try (Gang gang = Gang.of(2)) {
            CountDownLatch both = new CountDownLatch(2);
            AtomicBoolean strangerDone = new AtomicBoolean();
            Thread waiter = Thread.ofPlatform()
                    .start(() -> on(
                            gang,
                            () -> each(2, 1, _ -> {
                                        arriveAndAwait(both);
                                        if (Thread.currentThread().getName().contains("-worker-")) {
                                            await(strangerDone::get);
                                        }
                                    })
                                    .share()));
            await(() -> both.getCount() == 0);
            Set<Thread> threads = ConcurrentHashMap.newKeySet();
            on(
                    gang,
                    () -> each(100, 1, _ -> {
                                threads.add(Thread.currentThread());
                                LockSupport.parkNanos(500_000);
                            })
                            .share());
            strangerDone.set(true);
            waiter.join();
            assertThat(threads).containsExactly(Thread.currentThread());
        }
    }

    @Test
    void aShortJobIsNotOfferedWhileOtherCallersKeepEveryThreadBusy() throws InterruptedException {
        try (Gang gang = Gang.of(2)) {
            AtomicInteger busyOwners = new AtomicInteger();
            AtomicBoolean done = new AtomicBoolean();
            Runnable caller = () -> on(
                    gang,
                    () -> each(1000, 1, unit -> {
                                busyOwners.addAndGet(Thread.currentThread().isDaemon() || done.get() ? 0 : 1);
                                while (!done.get()) {
                                    Thread.yield();
                                }
                            })
                            .share());
            List<Thread> crowd = List.of(
                    Thread.ofPlatform().daemon(false).start(caller),
                    Thread.ofPlatform().daemon(false).start(caller));
            try {
                await(() -> busyOwners.get() == 2);
                on(gang, () -> {
                    assertThat(isOffered(100)).isFalse();
                    assertThat(isOffered(10_000)).isTrue();
                });
            } finally {
                done.set(true);
            }
            for (Thread thread : crowd) {
                thread.join();
            }
            on(gang, () -> assertThat(isOffered(100)).isTrue());
        }
    }

    @Test
    void callersBeyondTheBoardWorkAloneAndStopOfferingTasks() throws InterruptedException {
        int callers = 100;
        CountDownLatch allInside = new CountDownLatch(callers);
        AtomicInteger offering = new AtomicInteger();
        try (Gang gang = Gang.of(2)) {
            List<Thread> threads = new ArrayList<>();
            for (int caller = 0; caller < callers; caller++) {
                threads.add(Thread.ofPlatform()
                        .start(() -> on(gang, () -> {
                            Thread owner = Thread.currentThread();
                            AtomicBoolean arrived = new AtomicBoolean();
                            each(1000, 1, _ -> {
                                        if (Thread.currentThread().equals(owner) && !arrived.getAndSet(true)) {
                                            offering.addAndGet(Scope.current().wantsTasks() ? 1 : 0);
                                            allInside.countDown();
                                        }
                                        await(() -> allInside.getCount() == 0);
                                    })
                                    .share();
                        })));
            }
            for (Thread thread : threads) {
                thread.join();
            }
        }
        assertThat(offering).hasValueBetween(1, 40);
        assertThat(allInside.getCount()).isZero();
    }

    private static boolean isOffered(int units) {
        Job job = each(units, 1, _ -> {});
        job.share();
        return job.wasOffered();
    }

    @Test
    void gangsNestInEachOther() {
        try (Gang first = Gang.of(3);
                Gang second = Gang.of(2)) {
            long total = Scope.call(
                    Gangs.crewOf(first),
                    null,
                    () -> sum(
                            20,
                            _ -> Scope.call(
                                    Gangs.crewOf(second),
                                    null,
                                    () -> sum(
                                            20,
                                            _ -> Scope.call(Gangs.crewOf(first), null, () -> sum(20, unit -> unit))))));
            assertThat(total).isEqualTo(20 * 20 * 190);
        }
    }

    @Test
    void refusesBadSizesAndASecondRun() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> each(-1, 1, _ -> {}))
                .withMessageContaining("-1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> each(5, 0, _ -> {}))
                .withMessageContaining("0");
        Job job = each(1, 1, _ -> {});
        job.share();
        assertThatIllegalStateException().isThrownBy(job::share).withMessageContaining("once");
    }

    /** Passes a baton from chunk to chunk, as a scan does. */
    private static final class Chain extends Job {
        private final AtomicLong reached;
        private final long failAt;

        Chain(long units, AtomicLong reached, long failAt) {
            super(Scope.current(), units, 3);
            this.reached = reached;
            this.failAt = failAt;
        }

        @Override
        protected boolean inOrder() {
            return true;
        }

        @Override
        protected void run(int seat, long from, long to) {
            assertThat(to).isEqualTo(Math.min(from + 3, units));
            while (reached.get() != from) {
                if (!isNeeded(from)) {
                    return;
                }
                Thread.yield();
            }
            if (from == failAt) {
                throw new IllegalStateException("chunk " + from);
            }
            reached.set(to);
        }
    }
}
