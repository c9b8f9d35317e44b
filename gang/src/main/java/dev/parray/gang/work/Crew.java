package dev.parray.gang.work;

import org.jspecify.annotations.Nullable;

/** The inside of a gang. It makes its board and workers when the first job is shared. */
public final class Crew {
    /** The most threads that a crew may have. */
    public static final int MAX_THREADS = 4096;

    private static final String THREADS_PROPERTY = "parray.threads";

    private static volatile @Nullable Crew shared;

    private final String name;
    private final int threads;
    private volatile @Nullable Roster roster;
    private volatile boolean closed;
    private volatile @Nullable Object face;

    /** Makes the crew of a gang of {@code threads}, whose workers are named after {@code name}. */
    public Crew(String name, int threads) {
        this.name = name;
        this.threads = threads;
    }

    /** Returns the crew that work runs on by default; throws if the property that sizes it is malformed. */
    public static Crew shared() {
        Crew crew = shared;
        return crew != null ? crew : makeShared();
    }

    private static synchronized Crew makeShared() {
        Crew crew = shared;
        if (crew == null) {
            crew = new Crew("parray-shared", defaultThreads());
            shared = crew;
        }
        return crew;
    }

    private static int defaultThreads() {
        String text = System.getProperty(THREADS_PROPERTY);
        if (text == null) {
            return Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors());
        }
        int threads;
        try {
            threads = Integer.parseInt(text.strip());
        } catch (NumberFormatException malformed) {
            threads = 0;
        }
        if (threads < 1 || threads > MAX_THREADS) {
            throw new IllegalArgumentException("The system property " + THREADS_PROPERTY
                    + " must be a whole number from 1 to " + MAX_THREADS + ", not \"" + text + "\"");
        }
        return threads;
    }

    /** Returns the object by which users know this crew, or null if none has asked for the shared one yet. */
    public @Nullable Object face() {
        return face;
    }

    /** Sets what {@link #face} returns. */
    public void setFace(Object gang) {
        face = gang;
    }

    @Override
    public String toString() {
        return name + " (" + threads + (threads == 1 ? " thread)" : " threads)");
    }

    /** Returns the number of workers, plus one for the caller. */
    public int threads() {
        return threads;
    }

    /** Returns how many jobs have been offered to the workers. */
    public long jobsPosted() {
        Roster made = roster;
        return made == null ? 0 : made.board.posts();
    }

    /** Refuses further work and stops the workers. */
    public void close() {
        Roster made;
        synchronized (this) {
            closed = true;
            made = roster;
        }
        if (made != null) {
            // Inside a job, a worker may be waiting for this very thread.
            made.dismiss(!Scope.isInsideJob());
        }
    }

    boolean isOpen() {
        return !closed;
    }

    void checkOpen() {
        if (closed) {
            throw new IllegalStateException("The gang " + name + " is closed");
        }
    }

    Board board() {
        return roster().board;
    }

    /** Tells idle threads of a job that has just been put on {@code desk}. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the holder of a desk writes its count.
    void announce(Job job, Desk desk) {
        // A volatile write, so the reads below cannot pass it: either we see a sleeper, or it sees the job.
        desk.posts++;
        roster().rouse(1);
        if (job.root.anyParked) {
            Join.wakeAround(job);
        }
    }

    Roster roster() {
        Roster made = roster;
        return made != null ? made : makeRoster();
    }

    private synchronized Roster makeRoster() {
        checkOpen();
        Roster made = roster;
        if (made == null) {
            made = new Roster(name, threads);
            roster = made;
        }
        return made;
    }
}
