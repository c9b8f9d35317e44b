package dev.parray.gang.work;

import static dev.parray.gang.Jobs.arriveAndAwait;
import static dev.parray.gang.Jobs.each;
import static dev.parray.gang.Jobs.meet;
import static dev.parray.gang.Jobs.onGangOf;
import static dev.parray.gang.Jobs.tasks;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A class is initialised once, so each test has one of its own. A helper that ran one of its lambdas would hang. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class InitialisersTest {
    @Test
    void aJobInAnInitialiserStaysOnItsOwner() {
        onGangOf(3, () -> {
            meet(3);
            assertThat(Outermost.STAYED).isTrue();
            assertThat(Outermost.THREADS).containsExactly(Thread.currentThread());
        });
    }

    private static final class Outermost {
        static final Set<Thread> THREADS = ConcurrentHashMap.newKeySet();
        static final boolean STAYED;

        static {
            Job job = each(20, 1, _ -> each(2, 1, _ -> dawdle(THREADS)).share());
            job.share();
            STAYED = job.wasInInitialiser();
        }
    }

    @Test
    void tasksInAnInitialiserThatATaskSetsOffStayOnTheirOwner() {
        onGangOf(
                3,
                () -> tasks(
                        () -> {
                            forkUntilWalksAreUnaffordable();
                            assertThat(Nested.THREADS).containsExactly(Thread.currentThread());
                        },
                        () -> {}));
    }

    private static final class Nested {
        static final Set<Thread> THREADS = ConcurrentHashMap.newKeySet();

        static {
            for (int round = 0; round < 5; round++) {
                forkUntilWalksAreUnaffordable();
                tasks(() -> dawdle(THREADS), () -> dawdle(THREADS));
            }
        }
    }

    @Test
    void tasksDeeperInAnInitialiserThanATraceReachesStayOnTheirOwner() {
        onGangOf(3, () -> tasks(() -> assertThat(Deep.THREADS).containsExactly(Thread.currentThread()), () -> {}));
    }

    private static final class Deep {
        static final Set<Thread> THREADS = ConcurrentHashMap.newKeySet();

        static {
            descend(1_100);
        }

        private static void descend(int frames) {
            if (frames > 0) {
                descend(frames - 1);
                return;
            }
            for (int round = 0; round < 5; round++) {
                forkUntilWalksAreUnaffordable();
                tasks(() -> dawdle(THREADS), () -> dawdle(THREADS));
            }
        }
    }

    @Test
    void aTaskThatSetsOffAnInitialiserDoesNotHoldBackItsSibling() {
        onGangOf(
                2,
                () -> tasks(
                        () -> {
                            forkUntilWalksAreUnaffordable();
                            tasks(() -> assertThat(Slow.DONE).isTrue(), () -> arriveAndAwait(SLOW_AND_SIBLING));
                        },
                        () -> {}));
    }

    private static final CountDownLatch SLOW_AND_SIBLING = new CountDownLatch(2);

    private static final class Slow {
        static final boolean DONE;

        static {
            arriveAndAwait(SLOW_AND_SIBLING);
            DONE = true;
        }
    }

    @Test
    void aTaskOfUnknownVerdictIsHelpedThoughItsOwnerNeverForksAgain() {
        onGangOf(
                2,
                () -> tasks(
                        () -> {
                            for (int round = 0; round < 20; round++) {
                                forkUntilWalksAreUnaffordable();
                                CountDownLatch both = new CountDownLatch(2);
                                tasks(() -> arriveAndAwait(both), () -> arriveAndAwait(both));
                            }
                        },
                        () -> {}));
    }

    private static void forkUntilWalksAreUnaffordable() {
        for (int fork = 0; fork < 200; fork++) {
            tasks(() -> {}, () -> {});
        }
    }

    /** Leaves a helper ample time to come. */
    private static void dawdle(Set<Thread> threads) {
        threads.add(Thread.currentThread());
        LockSupport.parkNanos(3_000_000);
    }
}
