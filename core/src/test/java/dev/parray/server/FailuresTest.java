package dev.parray.server;

import static dev.parray.Threads.await;
import static dev.parray.Threads.onGangOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.PLongArray;
import dev.parray.Simd;
import dev.parray.gang.work.Failures;
import java.io.IOException;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Failures and interrupts look as they would in a loop, whatever the terminal operation. */
@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FailuresTest {
    private static final long MILLION = 1_000_000;
    private static final long LENGTH = 100_000;
    private static final long ENDLESS = 1L << 45;

    private static Named<Consumer<PLongArray>> terminal(String name, Consumer<PLongArray> terminal) {
        return Named.of(name, terminal);
    }

    static Stream<Arguments> terminals() {
        return Stream.of(
                        terminal("sum", PLongArray::sum),
                        terminal("floating sum", xs -> xs.mapToDouble(x -> x).sum()),
                        terminal("reduce", xs -> xs.reduce(0, Long::sum)),
                        terminal("toArray", PLongArray::toArray),
                        terminal("filter", xs -> xs.filter(x -> x % 3 == 0).toArray()),
                        terminal("scan", xs -> xs.scan(0, Long::sum).toArray()),
                        terminal("anyMatch", xs -> xs.anyMatch(x -> x < 0)),
                        terminal("forEach", xs -> xs.forEach(_ -> {})),
                        terminal(
                                "flatMap",
                                xs -> xs.flatMap(x -> PArray.range(0, x % 2)).sum()))
                .flatMap(terminal -> Stream.of(
                        Arguments.of(terminal, 1, Simd.OFF),
                        Arguments.of(terminal, 2, Simd.EAGER),
                        Arguments.of(terminal, 7, Simd.AUTO)));
    }

    @ParameterizedTest
    @MethodSource("terminals")
    void theLowestFailureArrivesAndNothingRunsAfterIt(Consumer<PLongArray> terminal, int threads, Simd simd) {
        Map<LongAdder, Long> atTheCatch = new IdentityHashMap<>();
        onGangOf(
                threads,
                () -> PContext.current().withSimd(simd).run(() -> {
                    for (long first : new long[] {20, LENGTH / 2 - 1, LENGTH - 1}) {
                        RuntimeException lowest = new RuntimeException("lowest");
                        LongAdder calls = new LongAdder();
                        PLongArray failing = PArray.range(0, LENGTH).map(x -> {
                            calls.increment();
                            if (x >= first) {
                                throw x == first ? lowest : new RuntimeException("higher");
                            }
                            return x;
                        });
                        assertThatThrownBy(() -> terminal.accept(failing)).isSameAs(lowest);
                        atTheCatch.put(calls, calls.sum());
                    }
                    assertThat(PArray.range(0, LENGTH).map(x -> x ^ 1).sum()).isEqualTo(LENGTH * (LENGTH - 1) / 2);
                }));
        // The workers have exited, so any late call has been counted.
        atTheCatch.forEach((calls, count) -> assertThat(calls.sum()).isEqualTo(count));
    }

    @ParameterizedTest
    @MethodSource("terminals")
    void anInterruptStopsTheCallShort(Consumer<PLongArray> terminal, int threads, Simd simd) {
        Thread caller = Thread.currentThread();
        LongAdder calls = new LongAdder();
        AtomicBoolean sent = new AtomicBoolean();
        PLongArray interrupting = PArray.range(0, 10 * MILLION).map(x -> {
            calls.increment();
            if (x > 10_000 && !sent.get()) {
                caller.interrupt();
                sent.set(true);
            }
            return x;
        });
        onGangOf(
                threads,
                () -> PContext.current().withSimd(simd).run(() -> {
                    assertThatExceptionOfType(CancellationException.class)
                            .isThrownBy(() -> terminal.accept(interrupting));
                    assertThat(Thread.interrupted()).isTrue();
                }));
        assertThat(calls.sum()).isLessThan(5 * MILLION);
    }

    @ParameterizedTest
    @CsvSource({"1, OFF", "2, EAGER", "7, AUTO"})
    void anInterruptEndsEndlessNestedWork(int threads, Simd simd) {
        Thread caller = Thread.currentThread();
        Thread.ofPlatform().start(() -> {
            try {
                await(() -> isInANestedSum(caller));
            } finally {
                caller.interrupt();
            }
        });
        onGangOf(
                threads,
                () -> PContext.current().withSimd(simd).run(() -> {
                    assertThatExceptionOfType(CancellationException.class)
                            .isThrownBy(() -> PArray.range(0, 100)
                                    .map(i -> PArray.range(i, ENDLESS)
                                            .map(x -> x * x & 1)
                                            .sum())
                                    .sum());
                    assertThat(Thread.interrupted()).isTrue();
                }));
    }

    private static boolean isInANestedSum(Thread thread) {
        return Arrays.stream(thread.getStackTrace())
                        .filter(frame -> frame.getClassName().equals(PLongArray.class.getName())
                                && frame.getMethodName().equals("sum"))
                        .count()
                > 1;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void anInterruptEndsSlowElementsAfterAFew(int threads) {
        Thread caller = Thread.currentThread();
        AtomicInteger calls = new AtomicInteger();
        onGangOf(threads, () -> {
            assertThatExceptionOfType(CancellationException.class)
                    .isThrownBy(() -> PArray.indices(100_000)
                            .mapToDouble(_ -> {
                                Elements.work(1);
                                if (calls.incrementAndGet() >= 20) {
                                    caller.interrupt();
                                }
                                return 1;
                            })
                            .sum());
            assertThat(Thread.interrupted()).isTrue();
        });
        assertThat(calls).hasValueLessThan(500);
    }

    @Test
    void theGangIsWholeAfterAnyThrowable() {
        onGangOf(4, () -> {
            for (Throwable thrown : List.of(new IOException(), new AssertionError(), new OutOfMemoryError())) {
                assertThatThrownBy(() -> PArray.range(0, MILLION).forEach(x -> {
                            if (x == MILLION - 1) {
                                throw Failures.rethrow(thrown);
                            }
                        }))
                        .isSameAs(thrown);
            }
            assertThatExceptionOfType(StackOverflowError.class).isThrownBy(FailuresTest::nestForEver);
            assertThat(Elements.meet(4, work -> PArray.indices(8).forEach(work::accept)))
                    .hasSize(4);
        });
    }

    private static long nestForEver() {
        return PArray.range(0, 2).map(x -> x == 0 ? nestForEver() : x).sum();
    }
}
