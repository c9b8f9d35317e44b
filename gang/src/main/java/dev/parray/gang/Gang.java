package dev.parray.gang;

import dev.parray.gang.work.Crew;
import org.jspecify.annotations.Nullable;

/**
 * The threads that run pipelines and tasks. The calling thread is one of them, so a gang of {@code n} owns at most
 * {@code n - 1} daemon threads, however many callers use it and however deeply their work nests.
 *
 * <p>A worker starts when there is first work for it, parks a fraction of a millisecond after the work ends, and exits
 * after ten idle seconds; the next job starts it again. A gang is safe to share between threads.
 */
public final class Gang implements AutoCloseable {
    /** The most threads that a gang may have. */
    public static final int MAX_THREADS = Crew.MAX_THREADS;

    private static final Object LOCK = new Object();
    private static volatile @Nullable Gang shared;
    private static int made;

    private final Crew crew;

    private Gang(Crew crew) {
        this.crew = crew;
        crew.setFace(this);
    }

    /**
     * Makes a gang of its own, which starts no thread until a job is shared.
     *
     * @param threads how many threads may work on one call, the caller included
     * @throws IllegalArgumentException if {@code threads} is not from 1 to {@link #MAX_THREADS}
     */
    public static Gang of(int threads) {
        if (threads < 1 || threads > MAX_THREADS) {
            throw new IllegalArgumentException("A gang needs from 1 to " + MAX_THREADS + " threads, not " + threads);
        }
        synchronized (LOCK) {
            return new Gang(new Crew("parray-gang-".concat(Integer.toString(++made)), threads));
        }
    }

    /**
     * Returns the gang that work runs on by default. Its size is the system property {@code parray.threads}, read on
     * first use, or else the number of processors that the JVM may use, which follows a container's CPU limit.
     *
     * @throws IllegalArgumentException if the property is not a whole number from 1 to {@link #MAX_THREADS}
     */
    public static Gang shared() {
        Gang gang = shared;
        if (gang != null) {
            return gang;
        }
        synchronized (LOCK) {
            gang = shared;
            if (gang == null) {
                gang = new Gang(Crew.shared());
                shared = gang;
            }
            return gang;
        }
    }

    /** Returns how many threads may work on one call, the caller included. */
    public int threads() {
        return crew.threads();
    }

    /**
     * Returns how many synchronisation points there have been: two for each job offered to the workers, its hand-out
     * and its join. Work that stays on its caller adds none. Takes time proportional to the gang's size.
     */
    public long synchronisations() {
        return 2 * crew.jobsPosted();
    }

    /**
     * Stops the workers and, unless called from inside a pipeline or task, waits until they have exited. A call in
     * progress either finishes or throws {@link IllegalStateException}, as every later use does. Closing twice, or
     * closing the {@linkplain #shared() shared} gang, has no effect.
     */
    @Override
    @SuppressWarnings("ReferenceEquality") // A gang is its identity.
    public void close() {
        if (this != shared) {
            crew.close();
        }
    }

    @Override
    public String toString() {
        return crew.toString();
    }
}
