package dev.parray.gang.work;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a job's owner is in a static initialiser. Such a job must stay on its owner: a helper that touched
 * the class would block until the initialiser ended, while the initialiser waited for the helper's chunk.
 */
final class Initialisers {
    enum Verdict {
        OUTSIDE,
        INSIDE,
        UNKNOWN
    }

    private static final String INITIALISER = "<clinit>";
    /** An inspection holds the owner up, so a job that is over within this time is not worth one. */
private static final long PATIENCE_NANOS = 2_000;

private static final StackWalker WALKER = StackWalker.getInstance();

    private Initialisers() {}

    /** Walks the whole stack of the calling thread. */
    static Verdict ofCurrentThread() {
        Search search = new Search();
        WALKER.forEach(search);
        return search.verdict;
    }

    /**
     * Settles the verdict of {@code wanted}, and of the other jobs on its desk, from another thread, unless somebody is at it
     * already. A job that has work left afterwards was open throughout, so its frames were in the trace.
     */
    static void inspect(Desk desk, Job wanted) {
long start = System.nanoTime();
while (System.nanoTime() - start < PATIENCE_NANOS) { Thread.onSpinWait(); }
// In this order: if the wanted job still has work, the desk has not changed hands.
Job newest = desk.top;
if (newest == null || !wanted.hasVacancy() || !desk.beginInspection()) { return; }
        try {
            Verdict verdict = ofJobsIn(newest.owner.getStackTrace());
            for (@Nullable Job job = newest; job != null; job = job.below) {
                if (job.verdict == Verdict.UNKNOWN) {
                    job.verdict = verdict;
                }
            }
        } finally {
            desk.inspected = false;
        }
    }

    /** An initialiser that a task has merely set off, with no job inside it, is no danger to the jobs around it. */
    private static Verdict ofJobsIn(StackTraceElement[] newestFirst) {
        boolean jobAbove = false;
        for (StackTraceElement frame : newestFirst) {
            if (jobAbove && frame.getMethodName().equals(INITIALISER)) {
                return Verdict.INSIDE;
            }
            jobAbove |= frame.getClassName().equals(Job.class.getName());
        }
        return Verdict.OUTSIDE;
    }

    private static final class Search implements Consumer<StackWalker.StackFrame> {
        Verdict verdict = Verdict.OUTSIDE;

        @Override
        public void accept(StackWalker.StackFrame frame) {
            if (frame.getMethodName().equals(INITIALISER)) {
                verdict = Verdict.INSIDE;
            }
        }
    }
}
