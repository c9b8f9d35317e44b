package dev.parray.gang.work;

import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Numbered units of work, run once, in chunks, by the thread that owns the job and by whichever others come.
 *
 * <h2>Memory ordering</h2>
 *
 * <ol>
 *   <li><b>Hand-out.</b> The owner fills in the job and then writes {@link Desk#top}; a helper reads that first. So
 *       all that the owner did before {@link #share} happens before every chunk.
 *   <li><b>Exactly once.</b> A chunk belongs to the thread whose compare-and-set moved a range's cursor over it.
 *   <li><b>Join.</b> A helper sets {@link Seat#taken}, then asks whether a chunk is needed, then claims it, and clears
 *       the flag after its last chunk. The owner first finds every range exhausted or not needed, which is final, and
 *       then reads the flags. All these accesses are volatile and so have one order: a helper that will ever claim has
 *       set its flag before the owner reads it. The owner waits for the flag to clear, so every chunk happens before
 *       {@code share} returns. A helper that comes later finds nothing to claim, and nobody waits for it.
 * </ol>
 *
 * <h2>Running out of stack</h2>
 *
 * Any call can throw {@link StackOverflowError}. So each step that others depend on (recording a failure, leaving a
 * seat, taking the job off its desk, the last resort of the join) is written in place, as field accesses with no call.
 */
@SuppressWarnings("ReferenceEquality") // A job is its identity.
public abstract class Job {
    /** A chunk is this fraction of what is left in its range, so chunks shrink as the job nears its end. */
    private static final int CHUNKS_PER_REMAINDER = 4;

    /** Bounds the time between two looks at cancellation, and the work that one slow thread can hold back. */
    private static final int MOST_GRAINS_PER_CHUNK = 32;

    /** While other callers keep every thread busy, offering a job this small would cost time and find no helper. */
    private static final int MOST_GRAINS_KEPT_IN_A_CROWD = 256;

    private static final Seat[] NOT_STARTED = {};

    final Scope scope;
    final long units;
    final long grain;

    /** The outermost enclosing job, or this one. */
    final Job root;

    final int depth;
    final Thread owner = Thread.currentThread();

    Seat[] seats = NOT_STARTED;

    /** The next older job on the same desk. */
    @Nullable
    Job below;

    /** Whether helpers may come. Any thread may write it: a stale {@code UNKNOWN} only costs another inspection. */
    Initialisers.Verdict verdict = Initialisers.Verdict.OUTSIDE;

    /** Whether the owner is parked in its join. */
    volatile boolean parked;

    /** On a root: whether an owner in its tree has ever parked, so that new jobs must look for one to wake. */
    volatile boolean anyParked;

    /** On a root: moves when a job in its tree stops needing units. A lost update only delays a cancellation. */
    volatile int troubles;

    /** On a root: remembers an interrupt while the owner has cleared its flag in order to park. */
    volatile boolean interrupted;

    /** Whether any unit is no longer needed. Until then nobody reads the seats' failures or the next two fields. */
    private volatile boolean troubled;

    private volatile boolean cancelled;

    /** How far below {@code Long.MAX_VALUE} the last needed unit is, so that a new job needs no volatile write. */
    private volatile long stopDistance;

    /** Whether somebody has found nothing left to claim, which spares the others a look at every range. */
    private volatile boolean drained;

    private volatile boolean dismissed;

    private boolean ordered;

    /**
     * Describes a job, which the same thread then runs, once, with {@link #share} or {@link #runAlone}.
     *
     * @param scope the current scope, which the chunks inherit
     * @param units how many units there are; may be 0
     * @param grain the fewest units that are worth a claim; every chunk starts at a multiple of it
     */
    @SuppressWarnings("this-escape") // The job only refers to itself.
    protected Job(Scope scope, long units, long grain) {
        if (units < 0 || grain < 1) {
            throw new IllegalArgumentException("A job cannot have " + units + " units in grains of " + grain);
        }
        this.scope = scope;
        this.units = units;
        this.grain = grain;
        Job parent = scope.job;
        this.root = parent == null ? this : parent.root;
        this.depth = parent == null ? 0 : parent.depth + 1;
    }

    /**
     * Runs the units from {@code from} up to, but not including, {@code to}.
     *
     * @param seat below the gang's thread count; 0 is the owner, and no two threads hold one seat at once
     */
    protected abstract void run(int seat, long from, long to);

    /**
     * Whether chunks start at one grain and are claimed in increasing order. A chunk may then wait for an earlier one,
     * for as long as it {@linkplain #isNeeded is needed}.
     */
    protected boolean inOrder() {
        return false;
    }

    /**
     * Whether the chunks of a job {@linkplain #inOrder in order} grow with the work already claimed. Long chunks read
     * memory faster, and the work past an early stop remains a small share of that before it.
     */
    protected boolean growsChunks() {
        return false;
    }

    /** Whether a chunk might touch a class that the owner is initialising. Ruling that out takes microseconds. */
    protected boolean mayInitialiseClasses() {
        return true;
    }

    /** What is known about static initialisers when the job is offered. */
    Initialisers.Verdict firstVerdict() {
        return Initialisers.ofCurrentThread();
    }

    boolean isShort(long grains) {
        return grains <= MOST_GRAINS_KEPT_IN_A_CROWD;
    }

    int mostGrainsPerChunk() {
        return ordered && !growsChunks() ? 1 : MOST_GRAINS_PER_CHUNK;
    }

    /** Declares that units above {@code unit} are not needed, and that failures of chunks above it do not count. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // See troubles.
    protected final void stopAfter(long unit) {
        synchronized (this) {
            stopDistance = Math.max(stopDistance, Long.MAX_VALUE - Math.max(unit, 0));
        }
        troubled = true;
        root.troubles++;
    }

    /** Leaves the chunks that are not yet claimed to the owner. */
    protected final void dismissHelpers() {
        dismissed = true;
    }

    /** Whether {@code unit} still matters: false after a lower failure, {@link #stopAfter} or cancellation. */
    protected final boolean isNeeded(long unit) {
        if (root == this ? isInterrupted() : scope.isCancelled()) {
            cancelled = true;
            troubled = true;
        }
        return isWanted(unit);
    }

    /** Whether {@link #share} kept the job on its owner because that thread is in a static initialiser. */
    public final boolean wasInInitialiser() {
        return verdict == Initialisers.Verdict.INSIDE;
    }

    /** Whether {@link #share} let other threads in. If not, {@link #wasInInitialiser} may be false for want of a look. */
    public final boolean wasOffered() {
        return seats.length > 1;
    }

    /**
     * Runs all units, on this thread and on whichever others come. Returns or throws only when no chunk is running.
     * Throws what the lowest failing chunk threw, as it is; all lower units have then run.
     *
     * @throws CancellationException if units were left out for a reason given at {@link Scope#checkCancelled}
     */
    public final void share() {
        Scope here = begin();
        long grains = Math.ceilDiv(units, grain);
        int wanted = (int) Math.min(scope.crew.threads(), grains);
        if (wanted > 1 && depth == 0 && isShort(grains) && scope.crew.board().isCrowded()) {
            wanted = 1;
        }
        if (wanted > 1 && mayInitialiseClasses()) {
            verdict = here.initialising ? Initialisers.Verdict.INSIDE : firstVerdict();
        }
        if (wanted <= 1 || wasInInitialiser()) {
            execute(here, 1);
        } else if (Recorder.isOn()) {
            JobSharedEvent.record(this, here, wanted);
        } else {
            execute(here, wanted);
        }
    }

    /** Runs all units on this thread, in increasing order. Jobs nested in them may still be shared. */
    public final void runAlone() {
        execute(begin(), 1);
    }

    private Scope begin() {
        if (seats.length != 0 || !owner.equals(Thread.currentThread())) {
            throw new IllegalStateException("A job runs once, on the thread that made it");
        }
        scope.checkCancelled();
        ordered = inOrder();
        return Scope.current();
    }

    final void execute(Scope here, int seatCount) {
        Crew crew = scope.crew;
        Scope inner = scope.inside(this, 0, here.initialising || wasInInitialiser());
        Seat[] all = Seat.deal(seatCount, units, grain, ordered);
        seats = all;
        Desk held = here.deskOn(crew);
        Desk posted = null;
        try {
            try {
                if (seatCount > 1 && held != null) {
                    held.push(this);
                    posted = held;
                } else if (seatCount > 1) {
                    posted = crew.board().open(this);
                    inner.turnedAway = posted == null;
                }
                if (posted != null) {
                    crew.announce(this, posted);
                    if (verdict == Initialisers.Verdict.UNKNOWN) {
                        Initialisers.walkIfAffordable(posted, this);
                    }
                }
                inner.desk = posted != null ? posted : held;
                work(all[0], inner);
            } finally {
                if (posted != null) {
                    posted.top = below;
                }
            }
            if (posted != null) {
                if (held != null) {
                    held.noteOfferEnded();
                }
                Join.await(this);
            }
        } catch (Throwable exhausted) {
            cancelled = true;
            troubled = true;
            for (Seat seat : all) {
                while (seat.taken) {
                    // There may be no stack left to park with, and the helper leaves after its current chunk.
                }
            }
            throw exhausted;
        }
        if (troubled) {
            throwOutcome();
        }
    }

    /** Takes a free seat, {@code preferred} if possible, and works until nothing is left to claim. */
    final void help(int preferred, @Nullable Worker worker) {
        Seat[] all = seats;
        int offered = all.length - 1;
        int index = preferred <= offered ? preferred : 1 + (preferred - 1) % offered;
        for (int tried = 0; tried < offered; tried++, index = index == offered ? 1 : index + 1) {
            Seat seat = all[index];
            Scope inner = scope.inside(this, index, false);
            if ((tried == 0 || !seat.taken) && seat.take()) {
                try {
                    if (worker != null) {
                        worker.beginWork();
                    }
                    work(seat, inner);
                } catch (Throwable exhausted) {
                    seat.failedAt = Seat.BEFORE_ALL;
                    seat.failure = exhausted;
                    troubled = true;
                } finally {
                    seat.taken = false;
                }
                if (parked) {
                    LockSupport.unpark(owner);
                }
                return;
            }
        }
    }

    /** Claims and runs chunks, from the seat's own range and then from the others. Records what a chunk throws. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // See troubles.
    private void work(Seat seat, Scope inner) {
        Seat[] all = seats;
        @Nullable Object[] binding = Scope.binding();
        Object outer = binding[Scope.BOUND];
        binding[Scope.BOUND] = inner;
        try {
            int index = ordered ? 0 : seat.index;
            for (int left = ordered ? 1 : all.length; left > 0 && !drained; left--) {
                Seat range = all[index];
                for (long from = range.next(); from < range.end && isNeeded(from); from = range.next()) {
                    if (dismissed && seat.index != 0) {
                        return;
                    }
                    long to = from + chunkSize(from, range.end - from);
                    if (!range.claim(from, to)) {
                        continue;
                    }
                    seat.chunk = from;
                    inner.forgetChecks();
                    if (inner.desk != null) {
                        inner.desk.reconsider();
                    }
                    try {
                        run(seat.index, from, to);
                    } catch (Throwable failure) {
                        if (seat.failure == null || from < seat.failedAt) {
                            seat.failedAt = from;
                            seat.failure = failure;
                        }
                        troubled = true;
                        root.troubles++;
                    }
                }
                index = index + 1 == all.length ? 0 : index + 1;
            }
            if (all.length > 2 && !drained) {
                drained = true;
            }
        } finally {
            binding[Scope.BOUND] = outer;
        }
    }

    private long chunkSize(long from, long remaining) {
        int most = mostGrainsPerChunk();
        if (most == 1 || remaining <= grain) {
            return Math.min(grain, remaining);
        }
        long grains = Math.ceilDiv(Math.ceilDiv(remaining, CHUNKS_PER_REMAINDER), grain);
        long allowed = ordered ? 1 + from / grain / (CHUNKS_PER_REMAINDER * (long) seats.length) : grains;
        return Math.min(Math.min(grains, allowed), most) * grain;
    }

    /** As {@link #isNeeded}, but without asking the enclosing jobs. */
    final boolean isWanted(long unit) {
        if (!troubled) {
            return true;
        }
        Seat failed = lowestFailed();
        return !cancelled && unit <= Long.MAX_VALUE - stopDistance && (failed == null || unit <= failed.failedAt);
    }

    final boolean isInterrupted() {
        // In this order: the owner sets the field before it clears its flag.
        return owner.isInterrupted() || interrupted;
    }

    final boolean hasUnclaimed() {
        if (drained) {
            return false;
        }
        for (int index = seats.length - 1; index >= 0; index--) {
            long next = seats[index].next();
            if (next < seats[index].end && isWanted(next)) {
                return true;
            }
        }
        return false;
    }

    final boolean hasVacancy() {
        if (dismissed || wasInInitialiser() || !hasUnclaimed()) {
            return false;
        }
        for (int index = seats.length - 1; index > 0; index--) {
            if (!seats[index].taken) {
                return true;
            }
        }
        return false;
    }

    final boolean descendsFrom(Job ancestor) {
        Job job = this;
        while (job != null && job.root == ancestor.root && job.depth > ancestor.depth) {
            job = job.scope.job;
        }
        return job == ancestor;
    }

    private @Nullable Seat lowestFailed() {
        Seat lowest = null;
        for (Seat seat : seats) {
            if (seat.failure != null && (lowest == null || seat.failedAt < lowest.failedAt)) {
                lowest = seat;
            }
        }
        return lowest;
    }

    private void throwOutcome() {
        if (cancelled) {
            if (root == this) {
                // A chunk may have slept, and so cleared the flag.
                owner.interrupt();
            }
            throw scope.cancellation();
        }
        Seat failed = lowestFailed();
        Throwable failure = failed == null || failed.failedAt > Long.MAX_VALUE - stopDistance ? null : failed.failure;
        if (failure != null) {
            throw Failures.rethrow(failed == seats[0] ? failure : Failures.continueTrace(failure));
        }
    }
}
