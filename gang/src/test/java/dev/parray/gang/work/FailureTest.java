package dev.parray.gang.work;

import static dev.parray.gang.Jobs.arriveAndAwait;
import static dev.parray.gang.Jobs.await;
import static dev.parray.gang.Jobs.each;
import static dev.parray.gang.Jobs.meet;
import static dev.parray.gang.Jobs.on;
import static dev.parray.gang.Jobs.onGangOf;
import static dev.parray.gang.Jobs.sum;
import static dev.parray.gang.Jobs.tasks;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parray.gang.Gang;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FailureTest {
    private static final long ENDLESS = Long.MAX_VALUE;

    @ParameterizedTest
    @ValueSource(ints = {2, 7})
    void theLowestFailureWinsThoughItComesLast(int threads) {
        RuntimeException lowest = new RuntimeException("lowest");
        AtomicBoolean higherFailed = new AtomicBoolean();
        AtomicInteger lowerRuns = new AtomicInteger();
        assertThatThrownBy(() -> onGangOf(
                        threads,
                        () -> each(1000, 1, unit -> {
                                    if (unit >= 100) {
                                        higherFailed.set(true);
                                        throw new RuntimeException("higher");
                                    }
                                    await(higherFailed::get);
                                    lowerRuns.incrementAndGet();
                                    if (unit == 20) {
                                        throw lowest;
                                    }
                                })
                                .share()))
                .isSameAs(lowest);
        assertThat(lowerRuns).hasValueGreaterThanOrEqualTo(21);
    }

    @Test
    void anyThrowableArrivesAsItIsAndLeavesTheGangWhole() {
        onGangOf(4, () -> {
            for (Throwable thrown : List.of(
                    new IOException(), new OutOfMemoryError(), new StackOverflowError(), new InterruptedException())) {
                CountDownLatch everybody = new CountDownLatch(4);
                assertThatThrownBy(() -> each(4, 1, _ -> {
                                    arriveAndAwait(everybody);
                                    throw Failures.rethrow(thrown);
                                })
                                .share())
                        .isSameAs(thrown);
                assertThat(thrown.getSuppressed()).isEmpty();
            }
            meet(4);
        });
    }

    @Test
    void aFailureCancelsNestedWorkAboveItAndWaitsForIt() {
        RuntimeException failure = new RuntimeException();
        AtomicBoolean started = new AtomicBoolean();
        AtomicBoolean ended = new AtomicBoolean();
        onGangOf(3, () -> {
            assertThatThrownBy(() -> each(2, 1, unit -> {
                                if (unit == 0) {
                                    await(started::get);
                                    throw failure;
                                }
                                try {
                                    each(
                                                    ENDLESS,
                                                    1,
                                                    _ -> each(ENDLESS, 1, _ -> started.set(true))
                                                            .share())
                                            .share();
                                } finally {
                                    ended.set(true);
                                }
                            })
                            .share())
                    .isSameAs(failure);
            assertThat(ended).isTrue();
        });
    }

    @Test
    void aNestedFailureThatIsCaughtDisturbsNobodyElse() {
        onGangOf(
                3,
                () -> assertThat(sum(200, unit -> {
                            try {
                                return sum(10, inner -> 1 / (unit % 2 + inner));
                            } catch (ArithmeticException even) {
                                return 100;
                            }
                        }))
                        .isEqualTo(100 * 100 + 100));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void anInterruptEndsNestedWorkAndLeavesTheFlagSet(int threads) {
        onGangOf(threads, () -> {
            Thread caller = Thread.currentThread();
            assertThatExceptionOfType(CancellationException.class)
                    .isThrownBy(() -> each(
                                    ENDLESS,
                                    1,
                                    _ -> each(ENDLESS, 1, unit -> {
                                                if (unit == 1000) {
                                                    caller.interrupt();
                                                }
                                            })
                                            .share())
                            .share())
                    .withMessageContaining("interrupted");
            assertThat(Thread.interrupted()).isTrue();
            meet(threads);
        });
    }

    @Test
    void anInterruptReachesAHelperWhileTheOwnerIsParked() {
        onGangOf(2, () -> {
            Thread caller = Thread.currentThread();
            CountDownLatch both = new CountDownLatch(2);
            assertThatExceptionOfType(CancellationException.class)
                    .isThrownBy(() -> each(2, 1, _ -> {
                                arriveAndAwait(both);
                                if (!Thread.currentThread().equals(caller)) {
                                    await(() -> LockSupport.getBlocker(caller) instanceof Job);
                                    caller.interrupt();
                                    // The owner has put its flag aside, in order to park again.
                                    await(() -> !caller.isInterrupted());
                                    Scope.current().checkCancelled();
                                }
                            })
                            .share());
            assertThat(Thread.interrupted()).isTrue();
        });
    }

    @Test
    void anInterruptLeftOnAWorkerDoesNotReachTheNextJob() {
        onGangOf(2, () -> {
            Thread caller = Thread.currentThread();
            for (int round = 0; round < 2; round++) {
                CountDownLatch both = new CountDownLatch(2);
                each(2, 1, _ -> {
                            assertThat(Thread.currentThread().isInterrupted()).isFalse();
                            arriveAndAwait(both);
                            if (!Thread.currentThread().equals(caller)) {
                                Thread.currentThread().interrupt();
                            }
                        })
                        .share();
            }
        });
    }

    /** Shares a job at every depth on the way back from an overflow, so that the stack ends in each of its calls. */
    @ParameterizedTest
    @ValueSource(ints = {2, 4})
    void theStackMayEndAnywhereInTheProtocol(int threads) throws InterruptedException {
        try (Gang gang = Gang.of(threads)) {
            Diver diver = new Diver();
            Thread small = Thread.ofPlatform()
                    .stackSize(200_000)
                    .start(() -> on(gang, () -> {
                        diver.attempt();
                        for (int round = 0; round < 10; round++) {
                            diver.successes = 0;
                            diver.dive();
                        }
                    }));
            small.join();
            assertThat(diver.overflows).isPositive();
            assertThat(diver.successes).isPositive();
            assertThat(diver.wrong).isZero();
            on(gang, () -> meet(threads));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void anEndlessRecursionOfTasksOverflowsAndLeavesTheGangWhole(int threads) {
        onGangOf(threads, () -> {
            assertThatExceptionOfType(StackOverflowError.class).isThrownBy(FailureTest::recurse);
            meet(threads);
        });
    }

    private static void recurse() {
        tasks(FailureTest::recurse, () -> {});
    }

    private static final class Diver {
        volatile boolean open;
        volatile int wrong;
        int overflows;
        int successes;

        @SuppressWarnings("InfiniteRecursion") // It is meant to overflow.
        void dive() {
            try {
                dive();
            } catch (StackOverflowError bottom) {
                return;
            }
            if (successes < 20) {
                try {
                    attempt();
                    successes++;
                } catch (StackOverflowError expected) {
                    overflows++;
                } catch (InternalError wrapped) {
                    wrong = 1;
                } finally {
                    open = false;
                }
            }
        }

        void attempt() {
            open = true;
            int[] runs = new int[64];
            each(
                            runs.length,
                            1,
                            unit -> tasks(() -> runs[(int) unit]++, () -> {
                                if (!open) {
                                    wrong = 1;
                                }
                            }))
                    .share();
            for (int count : runs) {
                if (count != 1) {
                    wrong = 1;
                }
            }
        }
    }
}
