package dev.parray.gang.work;

import dev.parray.gang.Gang;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The inside of a {@link Gang}. It makes its board and workers when the first job is shared. */
public final class Crew {
    /** Lets this package reach the crew of a gang without a public method on {@link Gang}. */
    public interface Access {
        /** Returns the crew that {@code gang} was made with. */
        Crew crewOf(Gang gang);
    }

    /** Written by the initialiser of {@link Gang}, which happens before anybody has a gang to ask about. */
    private static @Nullable Access access;

    private final String name;
    private final int threads;
    private volatile @Nullable Roster roster;
    private volatile boolean closed;

    /** Makes the crew of a gang of {@code threads}, whose workers are named after {@code name}. */
    public Crew(String name, int threads) {
        this.name = name;
        this.threads = threads;
    }

    /** Called once, by {@link Gang}. */
    public static void install(Access gangs) {
        access = gangs;
    }

    static Crew of(Gang gang) {
        return Objects.requireNonNull(access).crewOf(gang);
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
