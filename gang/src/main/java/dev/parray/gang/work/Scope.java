package dev.parray.gang.work;

import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a thread's current work inherits: a gang, the settings of whoever uses the gang, and cancellation. */
public final class Scope {
    /** The element of a binding that is used. The rest keeps two threads' bindings off one cache line. */
    static final int BOUND = 15;

    /** Holds a JDK type that is empty between calls, so a pooled thread does not pin this library's class loader. */
    private static final ThreadLocal<@Nullable Object[]> BINDING = new ThreadLocal<>();

    /** Set without a lock: all the fields that matter are final, and any two such scopes are alike. */
    private static @Nullable Scope unbound;

    private final @Nullable Object attachment;

    final Crew crew;

    /** The job whose chunk is running, or null outside any job. */
    final @Nullable Job job;

    final int seat;

    /** Whether the thread is known to be in a static initialiser. */
    final boolean initialising;

    /** The desk that the thread holds on this gang, if any. Only that thread reads it. */
    @Nullable
    Desk desk;

    /** Whether the board was full when this scope's job began, so that a fork should not search it again. */
    boolean turnedAway;

    /** Changed only by the thread that the scope is bound to, and never while a job made in the scope is open. */
    private @Nullable Object task;

    /** The outermost job's {@link Job#troubles} when the enclosing jobs were last found to need this work. */
    private int troublesSeen;

    private Scope(Crew crew, @Nullable Object attachment, @Nullable Scope enclosing) {
        this.crew = crew;
        this.attachment = attachment;
        this.task = enclosing == null ? null : enclosing.task;
        this.job = enclosing == null ? null : enclosing.job;
        this.seat = enclosing == null ? 0 : enclosing.seat;
        this.initialising = enclosing != null && enclosing.initialising;
        this.desk = enclosing == null ? null : enclosing.deskOn(crew);
    }

    private Scope(Scope enclosing, @Nullable Job job, int seat, boolean initialising) {

        this.crew = enclosing.crew;
        this.attachment = enclosing.attachment;
        this.task = enclosing.task;
        this.job = job;
        this.seat = seat;
        this.initialising = initialising;
    }

    /** Returns the scope of the calling thread: one on the shared gang, with no attachment, when none is bound. */
    public static Scope current() {
        @Nullable Object[] binding = BINDING.get();
        if (binding != null && binding[BOUND] instanceof Scope bound) {
            return bound;
        }
        Scope scope = unbound;
        if (scope == null) {
            scope = new Scope(Crew.shared(), null, null);
            unbound = scope;
        }
        return scope;
    }

    /** Runs {@code body} on this thread with another gang and attachment. Cancellation is inherited. */
    public static <T extends @Nullable Object> T call(Crew crew, @Nullable Object attachment, Supplier<T> body) {
        Scope scope = new Scope(crew, attachment, binding()[BOUND] instanceof Scope enclosing ? enclosing : null);
        scope.crew.checkOpen();
        return scope.bind(body);
    }

    /** Runs {@code body} with another {@link #task()}. For the scope of the calling thread only. */
    public <T extends @Nullable Object> T callAs(Object task, Supplier<T> body) {
        if (job == null) {
            // Outside any job, this may be the scope that all threads share.
            Scope scope = new Scope(this, null, 0, false);
            scope.task = task;
            return scope.bind(body);
        }
        Object outer = this.task;
        this.task = task;
        try {
            return body.get();
        } finally {
            this.task = outer;
        }
    }

    private <T extends @Nullable Object> T bind(Supplier<T> body) {
        @Nullable Object[] binding = binding();
        Object outer = binding[BOUND];
        binding[BOUND] = this;
        try {
            return body.get();
        } finally {
            binding[BOUND] = outer;
        }
    }

    /** The calling thread's binding. Restoring it is an array store, which cannot overflow the stack as a call can. */
    static @Nullable Object[] binding() {
        @Nullable Object[] binding = BINDING.get();
        if (binding == null) {
            binding = new Object[2 * BOUND];
            BINDING.set(binding);
        }
        return binding;
    }

    static boolean isInsideJob() {
        return binding()[BOUND] instanceof Scope bound && bound.job != null;
    }

    /** The scope of the chunks that {@code job}, made in this scope, runs on one seat. */
    Scope inside(Job job, int seat, boolean initialising) {
        return new Scope(this, job, seat, initialising);
    }

    @Nullable
    Desk deskOn(Crew wanted) {
        return crew == wanted ? desk : null;
    }

    /** Returns the gang that jobs made in this scope run on. */
    public Crew crew() {
        return crew;
    }

    /** Returns how many threads that gang has. */
    public int threads() {
        return crew.threads();
    }

    /** Returns what was given to the nearest enclosing {@link #call}, or null if there is none. */
    public @Nullable Object attachment() {
        return attachment;
    }

    /** Returns on whose behalf this work runs, as given to the nearest enclosing {@link #callAs}, or null. */
    public @Nullable Object task() {
        return task;
    }

    /**
     * Whether independent tasks are worth a {@link Tasks} job now. When false, enough work is on offer already, or
     * nobody could take it, and they should be called in order. For the scope of the calling thread only.
     */
    public boolean wantsTasks() {
        Desk held = desk;
        if (held != null) {
            return !held.saturated && !initialising && held.wantsTasks();
        }
        return !isSolitary();
    }

    /**
     * The common case of a recursion, in a few loads. If true, {@link #wantsTasks} would be false and
     * {@link #checkCancelled} would return; if false, ask them. For the scope of the calling thread only.
     */
    public boolean isSaturated() {
        Desk held = desk;
        if (held == null ? !isSolitary() : !held.saturated) {
            return false;
        }
        Job enclosing = job;
        return crew.isOpen()
                && (enclosing == null
                        ? !Thread.currentThread().isInterrupted()
                        : enclosing.root.troubles == troublesSeen && !enclosing.root.isInterrupted());
    }

    /** Whether idle threads can still claim part of the enclosing job's range that this thread is on. A few loads. */
    public boolean hasOtherWork() {
        Job enclosing = job;
        return enclosing != null && enclosing.wasOffered() && enclosing.seats[seat].hasUnclaimed();
    }

    /**
     * Returns if this work should go on. Costs a few loads.
     *
     * @throws CancellationException if the outermost caller was interrupted, whose flag stays set, or if an enclosing
     *     job no longer needs this work
     * @throws IllegalStateException if the gang is closed
     */
    public void checkCancelled() {
        crew.checkOpen();
        if (isCancelled()) {
            throw cancellation();
        }
    }

    private boolean isSolitary() {
        return initialising || turnedAway || crew.threads() == 1;
    }

    boolean isCancelled() {
        Job enclosing = job;
        if (enclosing == null) {
            return Thread.currentThread().isInterrupted();
        }
        Job root = enclosing.root;
        return root.isInterrupted() || (root.troubles != troublesSeen && isAbandoned(root.troubles));
    }

    private boolean isAbandoned(int troubles) {
        for (Scope scope = this; scope.job != null; scope = scope.job.scope) {
            if (!scope.job.isWanted(scope.job.seats[scope.seat].chunk)) {
                return true;
            }
        }
        troublesSeen = troubles;
        return false;
    }

    /** The occupant has moved to another chunk, of which nothing is known yet. */
    void forgetChecks() {
        troublesSeen = 0;
    }

    CancellationException cancellation() {
        return new CancellationException(
                job == null || job.root.isInterrupted()
                        ? "The calling thread was interrupted"
                        : "The enclosing call no longer needs this work");
    }
}
