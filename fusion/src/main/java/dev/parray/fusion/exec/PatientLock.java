package dev.parray.fusion.exec;

import dev.parray.gang.work.Scope;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A lock that is held while a user's function runs. That function may in turn wait for the thread that wants this lock,
 * so waiting ends once the holder has been blocked for a second in all.
 */
@SuppressWarnings("serial") // Never serialised.
final class PatientLock extends ReentrantLock {
    private static final int LOOKS = 20;
    private static final int MILLIS_BETWEEN_LOOKS = 50;

    /** Returns false if the caller must do without the lock. */
    boolean acquire() {
        try {
            int stalled = 0;
            while (!tryLock() && !tryLock(nextPause(), TimeUnit.MILLISECONDS)) {
                Scope.current().checkCancelled();
                Thread holder = getOwner();
                stalled += holder == null || holder.getState() == Thread.State.RUNNABLE ? 0 : 1;
                if (stalled == LOOKS) {
                    return false;
                }
            }
            return true;
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        }
    }

    /** Two threads that woke in step would always see each other running. */
    private static int nextPause() {
        return ThreadLocalRandom.current().nextInt(2 * MILLIS_BETWEEN_LOOKS);
    }
}
