package dev.parray.gang.work;

import java.util.Iterator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a job's owner is in a static initialiser. Such a job must stay on its owner: a helper that touched
 * the class would block until the initialiser ended, while the initialiser waited for the helper's chunk.
 *
 * <p>Only the stack can tell, and walking it takes microseconds, which is too long for every fork of a recursion. So a
 * nested task may be offered with its verdict unknown, and nobody helps it until one of three things has settled it:
 *
 * <ol>
 *   <li>the owner walks at a later fork, which it does whenever walks have taken only a small share of its time;
 *   <li>the owner walks at its next fork because a helper has asked;
 *   <li>the owner does not fork for a while, so the helper reads the owner's stack trace, which is far slower.
 * </ol>
 */
final class Initialisers {
    enum Verdict {
        OUTSIDE,
        INSIDE,
        UNKNOWN
    }

    /** Walks that nobody asked for take at most one part in this many of an owner's time. */
    private static final int TIME_PER_WALK_TIME = 64;

    /** Forks come in bursts, so unused time is saved up, to this limit. */
    private static final long SAVED_NANOS = 1_000_000;

    /** A job that is over within this time is not worth holding its owner up for. */
    private static final long ASK_AFTER_NANOS = 5_000;

    private static final long INSPECT_AFTER_NANOS = 30_000;

    /** Each look at a job takes its cache lines from the owner. */
    private static final long POLL_NANOS = 5_000;

    /** The default of {@code -XX:MaxJavaStackTraceDepth}. */
    private static final int DEEPEST_PROBE = 1024;

    private static final String INITIALISER = "<clinit>";
    private static final StackWalker WALKER = StackWalker.getInstance();
    private static final Search SEARCH = new Search();

    private Initialisers() {}

    static Verdict ofCurrentThread() {
        try {
            return WALKER.walk(SEARCH);
        } catch (InternalError wrapper) {
            // The walker makes its frames by reflection, and so wraps a lack of stack or heap twice.
            Throwable reflective = wrapper.getCause();
            throw reflective != null && reflective.getCause() instanceof VirtualMachineError lack ? lack : wrapper;
        }
    }

    /** Lets the owner of {@code newest} settle the verdicts on its desk, if it can spare the time or was asked. */
    static void walkIfAffordable(Desk desk, Job newest) {
        long start = System.nanoTime();
        if (start - desk.nextWalk < 0 && !desk.asked) {
            return;
        }
        if (ofCurrentThread() == Verdict.OUTSIDE) {
            settle(newest, Verdict.OUTSIDE);
        } else {
            newest.verdict = Verdict.INSIDE;
        }
        if (desk.asked) {
            desk.asked = false;
        } else {
            // A walk that was descheduled must not use up the time of the next thousand.
            long charge = Math.min(TIME_PER_WALK_TIME * (System.nanoTime() - start), SAVED_NANOS);
            desk.nextWalk = start - Math.min(start - desk.nextWalk, SAVED_NANOS) + charge;
        }
    }

    /** Returns when the verdict of {@code wanted} is known, or no longer matters, or another helper is finding it. */
    static void awaitVerdict(Desk desk, Job wanted) {
        if (desk.inspected || !staysUnknown(wanted, ASK_AFTER_NANOS)) {
            return;
        }
        desk.asked = true;
        desk.reconsider();
        if (!staysUnknown(wanted, INSPECT_AFTER_NANOS) || !desk.beginInspection()) {
            return;
        }
        try {
            // A job of this chain that still has work afterwards was open throughout, so its frames are in the trace.
            Job newest = desk.top;
            if (newest != null) {
                settle(newest, ofJobsIn(newest.owner.getStackTrace()));
            }
        } finally {
            desk.inspected = false;
        }
    }

    private static boolean staysUnknown(Job job, long nanos) {
        long start = System.nanoTime();
        for (long waited = POLL_NANOS; waited <= nanos; waited += POLL_NANOS) {
            while (System.nanoTime() - start < waited) {
                Thread.onSpinWait();
            }
            if (!job.hasVacancy() || job.verdict != Verdict.UNKNOWN) {
                return false;
            }
        }
        return true;
    }

    private static void settle(@Nullable Job newest, Verdict verdict) {
        for (Job job = newest; job != null; job = job.below) {
            if (job.verdict == Verdict.UNKNOWN) {
                job.verdict = verdict;
            }
        }
    }

    /** An initialiser that a task has merely set off, with no job inside it, is no danger to the jobs around it. */
    private static Verdict ofJobsIn(StackTraceElement[] newestFirst) {
        boolean jobAbove = false;
        for (StackTraceElement frame : newestFirst) {
            if (jobAbove && frame.getMethodName().equals(INITIALISER)) {
                return Verdict.INSIDE;
            }
            if (Failures.isHelp(frame)) {
                return Verdict.OUTSIDE;
            }
            jobAbove |= frame.getClassName().equals(Job.class.getName());
        }
        // The frames that were cut off may hold an initialiser.
        return newestFirst.length < traceLengthAt(Math.min(newestFirst.length, DEEPEST_PROBE))
                ? Verdict.OUTSIDE
                : Verdict.INSIDE;
    }

    /** The JVM cuts all traces at one length, which an option sets. So one taken further down shows if there is room. */
    private static int traceLengthAt(int depth) {
        return depth == 0 ? new Throwable().getStackTrace().length : traceLengthAt(depth - 1);
    }

    /** Stops where the thread began to help: it was then a worker, or the owner of a job known to be outside. */
    private static final class Search implements Function<Stream<StackWalker.StackFrame>, Verdict> {
        @Override
        public Verdict apply(Stream<StackWalker.StackFrame> stack) {
            for (Iterator<StackWalker.StackFrame> frames = stack.iterator(); frames.hasNext(); ) {
                StackWalker.StackFrame frame = frames.next();
                String method = frame.getMethodName();
                if (method.equals(INITIALISER)) {
                    return Verdict.INSIDE;
                }
                if (method.equals("help") && frame.getClassName().equals(Job.class.getName())) {
                    break;
                }
            }
            return Verdict.OUTSIDE;
        }
    }
}
