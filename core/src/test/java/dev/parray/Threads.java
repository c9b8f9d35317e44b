package dev.parray;

import dev.parray.gang.Gang;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Gangs and meeting points, for tests that show which threads run what without timing anything. */
public final class Threads {
    private Threads() {}

    public static void onGangOf(int threads, Runnable body) {
        try (Gang gang = Gang.of(threads)) {
            PContext.current().withGang(gang).run(body);
        }
    }

    /** Returns true once as many threads as the latch counts have come. */
    public static boolean arriveAndAwait(CountDownLatch meeting) {
        meeting.countDown();
        return await(() -> meeting.getCount() == 0);
    }

    /** Returns true once the condition holds. The limit only turns a hang into a failure. */
    public static boolean await(BooleanSupplier condition) {
        Instant limit = Instant.now().plus(Duration.ofSeconds(30));
        while (!condition.getAsBoolean()) {
            if (Instant.now().isAfter(limit)) {
                throw new AssertionError("The other threads never came");
            }
            LockSupport.parkNanos(100_000);
        }
        return true;
    }
}
