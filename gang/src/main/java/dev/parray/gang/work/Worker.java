package dev.parray.gang.work;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One of a gang's own threads: it helps any job, spins briefly when there is none, then parks, and in the end exits.
 *
 * <p>No wake-up is lost. A worker writes {@code PARKED}, counts itself among the sleepers and then looks at the board;
 * an owner posts its job and then reads the count and the states. All are volatile, so one sees the other.
 */
final class Worker extends Padded implements Runnable {
    private static final int ABSENT = 0;
    private static final int PARKED = 1;
    private static final int SEARCHING = 2;
    private static final int WORKING = 3;

    private static final int SPINS_BETWEEN_LOOKS = 64;

    /** After this long without work, a spinning worker lets any other runnable thread have its processor. */
    private static final long YIELD_NANOS = 20_000;

    private static final long SPIN_NANOS = 200_000;
    private static final long NAP_NANOS = 500_000;
    private static final int NAPS = 4;

    /** A thread keeps its classes loaded, so an application that bundles this library can be unloaded only after it. */
    private static final long KEEP_ALIVE_NANOS = 10_000_000_000L;

    private static final VarHandle STATE = Handles.of(MethodHandles.lookup(), "state", int.class);

    /** From 1; also the seat that this worker prefers, so that it meets the same part of an array on every call. */
    final int index;

    private final Roster roster;
    private final String gangName;

    /** False for a worker beyond the processor count, which naps where the others spin. */
    private final boolean spins;

    private volatile int state;
    private volatile @Nullable Thread thread;

    /** Moves on after each job, so that every caller gets its turn. */
    private int firstDesk;

    Worker(Roster roster, String gangName, int index, boolean spins) {
        this.roster = roster;
        this.gangName = gangName;
        this.index = index;
        this.spins = spins;
        this.firstDesk = index;
    }

    /** Makes this worker search unless it is working, and says whether it will. */
    boolean rouse() {
        while (true) {
            int seen = state;
            if (seen >= SEARCHING) {
                return seen == SEARCHING;
            }
            if (STATE.compareAndSet(this, seen, SEARCHING)) {
                try {
                    if (seen == ABSENT) {
                        start();
                    } else {
                        unpark();
                    }
                    return true;
                } catch (OutOfMemoryError | StackOverflowError exhausted) {
                    // The owner can do the job by itself, and the next one tries again.
                    state = seen;
                    return false;
                }
            }
        }
    }

    /** The thread takes nothing from its starter: no thread group, priority, thread-local or context class loader. */
    @SuppressWarnings("ThreadPriorityCheck") // It undoes the inherited priority.
    private void start() {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        while (group.getParent() != null) {
            group = group.getParent();
        }
        Thread fresh = new Thread(group, this, gangName.concat("-worker-").concat(Integer.toString(index)), 0, false);
        fresh.setDaemon(true);
        fresh.setPriority(Thread.NORM_PRIORITY);
        thread = fresh;
        fresh.start();
    }

    void unpark() {
        LockSupport.unpark(thread);
    }

    void awaitExit() {
        Thread running = thread;
        boolean interrupted = false;
        while (running != null && running.isAlive()) {
            try {
                running.join();
            } catch (InterruptedException later) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    void beginWork() {
        state = WORKING;
        roster.passOn();
    }

    @Override
    public void run() {
        roster.sleepers.decrementAndGet();
        try {
            do {
                boolean found = true;
                while (found && !roster.dismissed) {
                    found = spins ? spinForWork() : napForWork();
                }
            } while (sleep());
        } catch (Throwable outsideAnyJob) {
            // The next job starts another thread. Counting one sleeper too many would only cost owners a look.
            roster.sleepers.incrementAndGet();
            state = ABSENT;
            throw outsideAnyJob;
        }
    }

    private boolean helpOnce() {
        boolean found;
        try {
            found = roster.board.helpAny(this, firstDesk);
        } catch (OutOfMemoryError beforeTakingASeat) {
            found = false;
        }
        if (state != SEARCHING) {
            state = SEARCHING;
            firstDesk = (firstDesk + 1) & Integer.MAX_VALUE;
            // An interrupt that a chunk left on this thread must not reach the next job.
            Thread.interrupted();
        }
        return found;
    }

    @SuppressWarnings("ThreadPriorityCheck") // Yielding is a courtesy; nothing depends on it.
    private boolean spinForWork() {
        Board board = roster.board;
        long idleSince = 0;
        for (int look = 0; ; look++) {
            long posts = board.posts();
            if (helpOnce()) {
                return true;
            }
            for (int spin = 0; spin < SPINS_BETWEEN_LOOKS && board.posts() == posts; spin++) {
                Thread.onSpinWait();
            }
            if (board.posts() != posts && look < SPINS_BETWEEN_LOOKS) {
                continue;
            }
            long now = System.nanoTime();
            if (idleSince == 0) {
                idleSince = now;
            } else if (now - idleSince > SPIN_NANOS) {
                return false;
            } else if (now - idleSince > YIELD_NANOS) {
                Thread.yield();
            }
        }
    }

    /** Still counts as searching, so a stream of short jobs pays for no wake-up that could not speed it up. */
    private boolean napForWork() {
        for (int nap = 0; nap < NAPS; nap++) {
            if (helpOnce()) {
                return true;
            }
            LockSupport.parkNanos(this, NAP_NANOS);
        }
        return false;
    }

    /** Parks until there is work, or returns false if the thread should exit. */
    private boolean sleep() {
        state = PARKED;
        roster.sleepers.incrementAndGet();
        if (!roster.dismissed && roster.board.hasVacancy(null)) {
            state = SEARCHING;
        }
        long deadline = System.nanoTime() + KEEP_ALIVE_NANOS;
        while (state == PARKED && !roster.dismissed) {
            long left = deadline - System.nanoTime();
            if (left <= 0 && STATE.compareAndSet(this, PARKED, ABSENT)) {
                return false;
            }
            Thread.interrupted();
            LockSupport.parkNanos(this, left);
        }
        roster.sleepers.decrementAndGet();
        return !roster.dismissed;
    }
}
