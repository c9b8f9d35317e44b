package dev.parray.server;

import dev.parray.PArray;
import dev.parray.PContext;
import dev.parray.PLongArray;
import dev.parray.Simd;
import dev.parray.gang.Gang;
import dev.parray.gang.work.Failures;
import dev.parray.task.Dataflow;
import dev.parray.task.Par;
import dev.parray.task.Value;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/**
 * Platform and virtual callers run a mix of pipelines and tasks on gangs that come and go, with planted failures and
 * random interrupts. Every answer is checked against a formula. The argument is the number of seconds; 600 by default.
 */
final class Soak {
    private static final int CALLERS = 12;
    private static final int REPORTS = 10;
    private static final Duration LONGEST_CALL = Duration.ofSeconds(120);

    private final LongAdder answers = new LongAdder();
    private final LongAdder failures = new LongAdder();
    private final LongAdder cancellations = new LongAdder();
    private final AtomicReference<Throwable> fault = new AtomicReference<>();
    private final Object lock = new Object();
    private volatile boolean stopping;

    public static void main(String[] arguments) throws InterruptedException {
        Duration length = Duration.ofSeconds(arguments.length > 0 ? Long.parseLong(arguments[0]) : 600);
        Soak soak = new Soak();
        Footprint settled = null;
        for (int report = 1; report <= REPORTS; report++) {
            Instant end = Instant.now().plus(length.dividedBy(REPORTS));
            soak.runUntil(() -> Instant.now().isAfter(end));
            Footprint footprint = Footprint.now();
            System.out.println(soak.answers + " answers, " + soak.failures + " planted failures, " + soak.cancellations
                    + " cancellations, " + footprint);
            settled = report <= 2 ? footprint : settled;
            footprint.checkNotFarAbove(settled);
        }
    }

    /** The fewest of the right answers, the planted failures and the cancellations so far. */
    long rarestOutcome() {
        return Math.min(answers.sum(), Math.min(failures.sum(), cancellations.sum()));
    }

    /** Returns how many right answers there have been, or throws at a wrong one or a hang. */
    long runUntil(BooleanSupplier enough) throws InterruptedException {
        stopping = false;
        SplittableRandom random = new SplittableRandom(answers.sum());
        Gang large = Gang.of(7);
        List<Thread> callers = IntStream.range(0, CALLERS)
                .mapToObj(caller -> {
                    SplittableRandom own = random.split();
                    return (caller % 2 == 0 ? Thread.ofPlatform().daemon() : Thread.ofVirtual())
                            .uncaughtExceptionHandler((_, thrown) -> fault.compareAndSet(null, thrown))
                            .start(() -> call(own, large));
                })
                .toList();
        while (!enough.getAsBoolean() && fault.get() == null) {
            Thread.sleep(random.nextInt(10));
            callers.get(random.nextInt(CALLERS)).interrupt();
        }
        stopping = true;
        for (Thread caller : callers) {
            if (!caller.join(LONGEST_CALL)) {
                throw new AssertionError("A caller hangs at " + Arrays.toString(caller.getStackTrace()));
            }
        }
        large.close();
        if (fault.get() != null) {
            throw new AssertionError("A caller got a wrong outcome", fault.get());
        }
        return answers.sum();
    }

    private void call(SplittableRandom random, Gang large) {
        while (!stopping) {
            int choice = random.nextInt(20);
            try (Gang gang = choice == 0 ? Gang.of(3) : Gang.shared()) {
                PContext context = PContext.current()
                        .withGang(choice > 12 ? large : gang)
                        .withSimd(Simd.values()[random.nextInt(3)]);
                context.run(() -> callOnce(random));
                answers.increment();
            } catch (CancellationException cancelled) {
                expect(Thread.interrupted(), "a cancellation with no interrupt");
                cancellations.increment();
            }
            // Now and then everybody is away for long enough that the workers park.
            LockSupport.parkNanos(random.nextInt(4) == 0 ? random.nextInt(20_000_000) : 0);
        }
    }

    private void callOnce(SplittableRandom random) {
        int n = 1 << random.nextInt(19);
        long sum = n * (n - 1L) / 2;
        PLongArray numbers = PArray.range(0, n);
        switch (random.nextInt(9)) {
            case 0 -> expect(numbers.map(x -> x * 3).sum() == 3 * sum, "sum");
            case 1 -> expect(numbers.filter(x -> x % 2 == 0).toArray().length == (n + 1) / 2, "filter");
            case 2 -> expect(numbers.scan(0, Long::sum).toArray()[n - 1] == sum, "scan");
            case 3 -> expect(numbers.filter(x -> x >= n / 3).findFirst().orElseThrow() == n / 3, "findFirst");
            case 4 -> expect(PArray.range(0, 6).map(_ -> lockedSum(numbers)).sum() == 6 * sum, "nesting under a lock");
            case 5 -> expect(halves(0, n) == sum, "recursion");
            case 6 -> expect(diamond(numbers) == 2 * sum + n, "dataflow");
            case 7 -> ManyShapes.check(random.nextInt(1, 200));
            default ->
                fail(n, random.nextInt(n), random.nextBoolean() ? new ArithmeticException() : new StackOverflowError());
        }
    }

    private long lockedSum(PLongArray numbers) {
        synchronized (lock) {
            return numbers.map(x -> Math.abs(x)).sum();
        }
    }

    private static long halves(long from, long to) {
        long middle = (from + to) / 2;
        return to - from <= 256
                ? PArray.range(from, to).sum()
                : Par.both(() -> halves(from, middle), () -> halves(middle, to), Long::sum);
    }

    private static long diamond(PLongArray numbers) {
        Dataflow flow = new Dataflow();
        Value<PLongArray> stored = flow.let("stored", numbers::materialize);
        Value<Long> plain = flow.let("plain", () -> stored.get().sum());
        Value<Long> shifted =
                flow.let("shifted", () -> stored.get().map(x -> x + 1).sum());
        Value<Long> total = flow.let("total", () -> plain.get() + shifted.get());
        flow.run();
        return total.get();
    }

    private void fail(int n, int position, Throwable planted) {
        Throwable caught = null;
        try {
            PArray.indices(n).forEach(i -> {
                if (i >= position) {
                    throw Failures.rethrow(i == position ? planted : new ArithmeticException("higher"));
                }
            });
        } catch (ArithmeticException | StackOverflowError thrown) {
            caught = thrown;
        }
        expect(planted.equals(caught), "the lowest failure");
        failures.increment();
    }

    private static void expect(boolean right, String what) {
        if (!right) {
            throw new AssertionError("Wrong outcome: " + what);
        }
    }
}
