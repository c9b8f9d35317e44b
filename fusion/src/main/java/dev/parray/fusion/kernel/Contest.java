package dev.parray.fusion.kernel;

/**
 * Finds out whether calls of a few microseconds gain from being shared. That depends on how far apart the cores are and
 * on whether the workers are awake, so every round of calls tries both ways, and the rest of it takes the faster.
 *
 * <p>Threads use it with no lock. A lost update can only make one round choose the slower way.
 */
public final class Contest {
    static final int ROUND = 1024;

    /** The calls that each way gets. Its first half is not timed: workers wake, and data moves between caches. */
    static final int TURN = 32;

    private static final int TIMED = TURN / 2;

    /** Shared calls that must beat the mean of those alone. Few, as a busy machine delays some for reasons of its own. */
    private static final int WINS_NEEDED = TIMED / 4;

    private int call;
    private boolean sharingWon = true;

    private float meanAlone;
    private int wins;

    /** The number of a new call in its round. The turns come last, so a pass that is seldom called is shared. */
    public int nextCall() {
        int number = call;
        call = (number + 1) % ROUND;
        return number;
    }

    public boolean shares(int number) {
        return number >= ROUND - TURN || (number < ROUND - 2 * TURN && sharingWon);
    }

    public static boolean isTimed(int number) {
        return number >= ROUND - 2 * TURN && number % TURN >= TURN - TIMED;
    }

    public void record(int number, float nanosPerElement) {
        if (!shares(number)) {
            meanAlone += nanosPerElement / TIMED;
        } else if (nanosPerElement < meanAlone) {
            wins++;
        }
        if (number == ROUND - 1) {
            sharingWon = wins >= WINS_NEEDED;
            meanAlone = 0;
            wins = 0;
        }
    }
}
