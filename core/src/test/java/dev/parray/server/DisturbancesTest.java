package dev.parray.server;

import static dev.parray.Threads.onGangOf;
import static dev.parray.fusion.expr.Reductions.BLOCK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.PLongArray;
import dev.parray.Simd;
import dev.parray.function.PIntUnaryOperator;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.pass.CachedPlan;
import dev.parray.fusion.pass.Pass;
import dev.parray.gang.work.Failures;
import dev.parray.server.Caller.Ending;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every operation is interrupted, and made to fail, at moments that are counted instead of timed. It must give the right
 * result or the right exception, leave nothing running, and be right on the next call.
 */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DisturbancesTest {
    /** Enough for a lazy input to be read block by block, and for a filter to be counted before it is stored. */
    private static final int LONG = 8 * BLOCK + 77;

    private static final int SHORT = 12;
    private static final PIntUnaryOperator PURE = x -> x;

    private record Setting(int threads, Simd simd) {}

    /** Threads take whole blocks of {@link #LONG} on a gang of 3, and share slow ones on a gang of 5. */
    private static final List<Setting> SETTINGS = List.of(
            new Setting(1, Simd.OFF), new Setting(1, Simd.EAGER), new Setting(3, Simd.OFF), new Setting(5, Simd.EAGER));

    static List<Operation> operations() {
        return Operation.all();
    }

    /** The functions are pure, so that they are lifted. */
    @ParameterizedTest
    @MethodSource("operations")
    void anInterruptMayComeAtAnyPoll(Operation operation) throws InterruptedException {
        for (Setting setting : SETTINGS) {
            on(setting, caller -> {
                Supplier<?> call = () -> operation.body().run(LONG, PURE);
                Subject subject = new Subject(caller, setting, operation, LONG);
                long cancellations = 0;
                for (long poll : sample(subject.checkUndisturbed(call).polls())) {
                    cancellations += subject.interruptAtPoll(poll, call) ? 1 : 0;
                }
                assertThat(cancellations).as("cancellations on %s", setting).isPositive();
            });
        }
    }

    @ParameterizedTest
    @MethodSource("operations")
    void aFunctionMayInterruptOrThrowAtTheEdgeOfABlock(Operation operation) throws InterruptedException {
        for (Setting setting : SETTINGS) {
            disturbFromInside(setting, operation, LONG, false);
        }
    }

    /** Slow elements are shared within their block, on a machine of any speed. */
    @ParameterizedTest
    @MethodSource("operations")
    void soMayASlowOne(Operation operation) throws InterruptedException {
        disturbFromInside(new Setting(3, Simd.OFF), operation, SHORT, true);
    }

    private static void disturbFromInside(Setting setting, Operation operation, int length, boolean slow)
            throws InterruptedException {
        List<Tap> taps = new ArrayList<>();
        on(setting, caller -> {
            Subject subject = new Subject(caller, setting, operation, length);
            Supplier<Tap> newTap = () -> {
                taps.add(new Tap(operation, length, slow));
                return taps.getLast();
            };
            subject.checkUndisturbed(newTap.get());
            long calls = taps.getLast().calls.get();
            assertThat(calls).as("calls of the function").isPositive();
            for (long call : edges(calls)) {
                subject.interruptAtCall(call, newTap.get());
                subject.checkUndisturbed(newTap.get());
                subject.failAtCall(call, newTap.get());
                subject.checkUndisturbed(newTap.get());
            }
        });
        // The workers have exited, so any late call has been noted.
        assertThat(taps)
                .as("a function ran after its operation had ended, on %s", setting)
                .noneMatch(tap -> tap.ranLate);
    }

    /**
     * A hot filter that keeps much is run twice: to count, and to copy. An interrupt inside a block of the second run
     * leaves that block short of its count, which must not be taken for a change of the input.
     */
    @Test
    void anInterruptMayCutShortABlockThatHasBeenCounted() throws Exception {
        PLongArray evens = PArray.range(0, LONG).filter(x -> x % 2 == 0);
        Pass pass = packingOf(evens);
        Setting setting = new Setting(5, Simd.EAGER);
        Operation operation = new Operation("counted filter", false, (_, _) -> evens.toArray());
        on(setting, caller -> {
            Subject subject = new Subject(caller, setting, operation, LONG);
            subject.checkUndisturbed(evens::toArray);
            // The count looks quick and stays on the caller. Its polls make it slow, so the copy shares each block.
            pass.cost().record(0, LONG);
            AtomicBoolean sent = new AtomicBoolean();
            Ending ending = caller.watch(evens::toArray, _ -> {
                if (isInside("CountedPacking") && isInside("SharedStep")) {
                    sent.set(true);
                    caller.interrupt();
                } else if (!sent.get()) {
                    Elements.work(2);
                }
            });
            assertThat(sent).as("a counted block was shared").isTrue();
            subject.checkInterrupted("in a shared block", ending, true);
            subject.checkUndisturbed(evens::toArray);
        });
    }

    private static Pass packingOf(PArray array) throws ReflectiveOperationException {
        Field node = PArray.class.getDeclaredField("node");
        node.setAccessible(true);
        return CachedPlan.of(Reductions.of(Kind.PACK, (Node) node.get(array))).pass();
    }

    private static boolean isInside(String runnerClass) {
        return StackWalker.getInstance()
                .walk(frames ->
                        frames.anyMatch(frame -> frame.getClassName().equals("dev.parray.fusion.exec." + runnerClass)));
    }

    private static void on(Setting setting, Consumer<Caller> body) throws InterruptedException {
        Caller.host(caller -> onGangOf(
                setting.threads(),
                () -> PContext.current().withSimd(setting.simd()).run(() -> body.accept(caller))));
    }

    /** The first polls, the last, and some between. */
    private static long[] sample(long polls) {
        long stride = Math.max(1, polls / 5);
        return LongStream.rangeClosed(1, polls)
                .filter(poll -> poll <= 4 || poll % stride == 0 || poll > polls - 2)
                .toArray();
    }

    private static long[] edges(long calls) {
        return LongStream.of(1, BLOCK, BLOCK + 1, calls / 2, calls)
                .filter(call -> call >= 1 && call <= calls)
                .distinct()
                .toArray();
    }

    /** One operation in one setting, and the outcomes that it may have. */
    private static final class Subject {
        private static final LongConsumer IGNORE = _ -> {};

        private final Caller caller;
        private final Setting setting;
        private final Operation operation;
        private final Object expected;
        private int planted;

        Subject(Caller caller, Setting setting, Operation operation, int length) {
            this.caller = caller;
            this.setting = setting;
            this.operation = operation;
            this.expected = PContext.sequential()
                    .withSimd(Simd.OFF)
                    .call(() -> operation.body().run(length, PURE));
        }

        Ending checkUndisturbed(Supplier<?> call) {
            Ending ending = caller.watch(call, IGNORE);
            check("undisturbed", ending, isRight(ending) && !ending.flagged());
            return ending;
        }

        /** Returns whether the call was cancelled. */
        boolean interruptAtPoll(long chosen, Supplier<?> call) {
            Ending ending = caller.watch(call, poll -> {
                if (poll == chosen) {
                    caller.interrupt();
                }
            });
            checkInterrupted("at poll " + chosen, ending, ending.polls() >= chosen);
            checkUndisturbed(call);
            return ending.thrown() != null;
        }

        void interruptAtCall(long chosen, Tap tap) {
            tap.arm(chosen, caller::interrupt);
            Ending ending = caller.watch(tap, IGNORE);
            checkInterrupted("in call " + chosen, ending, tap.hasFired());
        }

        /** How often a call polls, or calls an operator, can vary. So the interrupt may not have been {@code sent}. */
        void checkInterrupted(String when, Ending ending, boolean sent) {
            boolean cancelled = sent && ending.thrown() instanceof CancellationException;
            check("interrupted " + when, ending, (cancelled || isRight(ending)) && ending.flagged() == sent);
        }

        @SuppressWarnings("ReferenceEquality") // The very object is promised.
        void failAtCall(long chosen, Tap tap) {
            // A function's own CancellationException is a failure like any other.
            Throwable failure = switch (planted++ % 3) {
                case 0 -> new IllegalStateException("planted");
                case 1 -> new CancellationException("planted");
                default -> new OutOfMemoryError("planted");
            };
            tap.arm(chosen, () -> {
                throw Failures.rethrow(failure);
            });
            Ending ending = caller.watch(tap, IGNORE);
            boolean mayReturn = !tap.hasFired() || operation.stopsEarly();
            check(
                    "with " + failure + " in call " + chosen,
                    ending,
                    (ending.thrown() == failure || (mayReturn && isRight(ending))) && !ending.flagged());
        }

        private boolean isRight(Ending ending) {
            return ending.thrown() == null && Objects.deepEquals(expected, ending.result());
        }

        private void check(String how, Ending ending, boolean allowed) {
            if (!allowed) {
                String what = ending.thrown() != null
                        ? "threw " + ending.thrown()
                        : isRight(ending) ? "returned" : "returned a wrong result";
                throw new AssertionError(
                        "%s on %s, %s, %s with the flag %s"
                                .formatted(operation, setting, how, what, ending.flagged() ? "set" : "clear"),
                        ending.thrown());
            }
        }
    }

    /** One call of an operation, whose function counts its own calls and acts at a chosen one. */
    private static final class Tap implements Supplier<Object> {
        private final Operation operation;
        private final int length;
        private final boolean slow;
        private final AtomicLong calls = new AtomicLong();
        private long chosen = Long.MAX_VALUE;
        private Runnable action;
        private volatile boolean ended;
        private volatile boolean ranLate;

        Tap(Operation operation, int length, boolean slow) {
            this.operation = operation;
            this.length = length;
            this.slow = slow;
        }

        void arm(long call, Runnable act) {
            chosen = call;
            action = act;
        }

        boolean hasFired() {
            return calls.get() >= chosen;
        }

        @Override
        public Object get() {
            try {
                // Two lambdas, because the library remembers the cost of each.
                return operation.body().run(length, slow ? this::passSlowly : this::pass);
            } finally {
                ended = true;
            }
        }

        private int passSlowly(int value) {
            LockSupport.parkNanos(50_000);
            return pass(value);
        }

        private int pass(int value) {
            if (calls.incrementAndGet() == chosen) {
                action.run();
            }
            if (ended) {
                ranLate = true;
            }
            return value;
        }
    }
}
