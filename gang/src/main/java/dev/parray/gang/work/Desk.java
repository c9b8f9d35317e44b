package dev.parray.gang.work;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Where one thread offers its open jobs, as a stack linked through {@link Job#below}. A thread holds the desk for as
 * long as the stack is not empty, and only the holder pushes and pops.
 *
 * <p>The desk also decides when a recursion has forked enough. Offering a task costs tens of nanoseconds, calling it
 * costs one or two, so the holder stops offering once {@link #CREDIT} of its offers have come back untouched and
 * {@link #RESERVE} older, and so larger, ones are still waiting. Every steal restores the credit. These fields are
 * hints: a lost update changes who runs a task, never whether it runs.
 */
final class Desk extends Padded {
    private static final int CREDIT = 32;
    private static final int RESERVE = 2;

    /** An offer takes several times the stack of a call, so a recursion deeper than this is simply called. */
    private static final int MOST_OFFERS = 256;

    private static final VarHandle TOP = Handles.of(MethodHandles.lookup(), "top", Job.class);
    private static final VarHandle INSPECTED = Handles.of(MethodHandles.lookup(), "inspected", boolean.class);

    volatile @Nullable Job top;

    /** How many jobs were ever pushed. Idle threads watch it, and look at the jobs only when it moves. */
    volatile long posts;

    /** Whether new tasks should simply be called. */
    volatile boolean saturated;

    /** Whether a helper is reading the holder's stack; see {@link Initialisers}. */
    volatile boolean inspected;

    /** Whether a helper is waiting for the holder to walk its own stack. */
    volatile boolean asked;

    /** When the holder may next walk its stack unasked, by {@link System#nanoTime}. */
    long nextWalk = System.nanoTime();

    private int untouched;
    private int bottomDepth;

    /** Takes the desk, if it is free, with {@code job} as its only job. */
    boolean open(Job job) {
        if (top != null) {
            return false;
        }
        noteDemand();
        if (!TOP.compareAndSet(this, null, job)) {
            return false;
        }
        bottomDepth = job.depth;
        return true;
    }

    void push(Job job) {
        job.below = top;
        TOP.setRelease(this, job);
    }

    boolean beginInspection() {
        return INSPECTED.compareAndSet(this, false, true);
    }

    /** Somebody wanted work from this desk, so tasks are worth offering again. */
    void noteDemand() {
        if (untouched != 0) {
            untouched = 0;
        }
        reconsider();
    }

    /** The holder has moved on to another part of a job, which may have been one of the reserve. */
    void reconsider() {
        if (saturated) {
            saturated = false;
        }
    }

    void noteOfferEnded() {
        if (untouched < CREDIT) {
            untouched++;
        }
        reconsider();
    }

    /** Whether the holder should offer its next task. */
    boolean wantsTasks() {
        Job newest = top;
        if (newest != null && newest.depth - bottomDepth >= MOST_OFFERS) {
            return false;
        }
        if (untouched < CREDIT) {
            return true;
        }
        int waiting = 0;
        for (Job job = newest; job != null; job = job.below) {
            if (job.hasUnclaimed() && ++waiting == RESERVE) {
                saturated = true;
                return false;
            }
        }
        return true;
    }
}
