package dev.parray.fusion;

import java.lang.ref.WeakReference;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;

/** Waits for the collector. The JIT holds a class while it compiles it, so no number of collections is sure to do. */
public final class Garbage {
    private Garbage() {}

    /** Returns true once the reference is cleared. The limit only turns a hang into a failure. */
    public static boolean isCollected(WeakReference<?> reference) {
        Instant limit = Instant.now().plus(Duration.ofMinutes(1));
        while (!reference.refersTo(null) && Instant.now().isBefore(limit)) {
            System.gc();
            LockSupport.parkNanos(10_000_000);
        }
        return reference.refersTo(null);
    }
}
