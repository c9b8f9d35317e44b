package dev.parray.gang.work;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The desks of one gang: where owners offer jobs and idle threads look for them. */
final class Board {
    /** When every desk is held there are several jobs for each thread already, and a further one runs on its owner. */
    private static final int DESKS_PER_THREAD = 4;

    private static final int SPARE_DESKS = 32;

    private final int threads;
    private final Desk[] desks;

    /** No desk from this index up has ever been held. */
    private final AtomicInteger used = new AtomicInteger();

    Board(int threads) {
        this.threads = threads;
        desks = new Desk[DESKS_PER_THREAD * threads + SPARE_DESKS];
        for (int index = 0; index < desks.length; index++) {
            desks[index] = new Desk();
        }
    }

    /** Puts {@code job} on a free desk, or returns null if there is none. Threads of one job start at different ones. */
    @Nullable
    Desk open(Job job) {
        for (int index = Math.min(job.scope.seat, desks.length - SPARE_DESKS); index < desks.length; index++) {
            // Before the desk is taken: a stack overflow after that would leave it held for ever.
            for (int seen = used.get(); seen <= index; seen = used.get()) {
                used.compareAndSet(seen, index + 1);
            }
            Desk desk = desks[index];
            if (desk.open(job)) {
                return desk;
            }
        }
        return null;
    }

    /** How many jobs were ever posted. Reads one cache line for each desk, which stays cached until it changes. */
    long posts() {
        long posts = 0;
        for (int index = used.get() - 1; index >= 0; index--) {
            posts += desks[index].posts;
        }
        return posts;
    }

    /** Whether a job could use a helper: one nested in {@code ancestor}, or any job if that is null. */
    boolean hasVacancy(@Nullable Job ancestor) {
        for (int index = used.get() - 1; index >= 0; index--) {
            if (oldestVacant(desks[index].top, ancestor) != null) {
                return true;
            }
        }
        return false;
    }

    /** Whether as many owners are at work as the gang has threads. One that is blocked leaves its processor free. */
    boolean isCrowded() {
        int count = used.get();
        int held = 0;
        for (int index = 0; count >= threads && index < count && held < threads; index++) {
            Job job = desks[index].top;
            held += job != null && job.owner.getState() == Thread.State.RUNNABLE ? 1 : 0;
        }
        return held == threads;
    }

    /** Lets a worker help any one job, and says whether it is worth looking again at once. */
    boolean helpAny(Worker worker, int firstDesk) {
        return help(null, worker, worker.index, firstDesk);
    }

    /**
     * Helps one job nested in {@code ancestor}, and says whether it is worth looking again at once. A waiting owner may
     * run nothing else: a stranger's chunk could need a lock that the owner holds, or outlast the owner's job by far.
     */
    boolean helpInside(Job ancestor, int seat) {
        return help(ancestor, null, seat, seat);
    }

    private boolean help(@Nullable Job ancestor, @Nullable Worker worker, int seat, int firstDesk) {
        int count = used.get();
        int index = count == 0 ? 0 : firstDesk % count;
        for (int left = count; left > 0; left--, index = index + 1 == count ? 0 : index + 1) {
            Desk desk = desks[index];
            Job job = oldestVacant(desk.top, ancestor);
            if (job == null) {
                continue;
            }
            if (job.verdict == Initialisers.Verdict.UNKNOWN) {
                Initialisers.awaitVerdict(desk, job);
            }
            if (job.verdict == Initialisers.Verdict.OUTSIDE) {
                desk.noteDemand();
                job.help(seat, worker);
                return true;
            }
        }
        return false;
    }

    /** The oldest job of a desk is the largest. The newer ones are nested in it, so they share its ancestors. */
    private static @Nullable Job oldestVacant(@Nullable Job newest, @Nullable Job ancestor) {
        Job oldest = null;
        for (Job job = newest; job != null && (ancestor == null || job.depth > ancestor.depth); job = job.below) {
            if (job.hasVacancy()) {
                oldest = job;
            }
        }
        return oldest == null || ancestor == null || oldest.descendsFrom(ancestor) ? oldest : null;
    }
}
