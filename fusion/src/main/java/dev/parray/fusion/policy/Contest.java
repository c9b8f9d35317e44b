package dev.parray.fusion.policy;

/**
 * Finds out whether calls of a few microseconds gain from being shared. That depends on how far apart the cores are and
 * on whether the workers are awake, so each round of calls ends with a turn of both ways, and the next takes the faster.
 *
 * <p>Threads use it with no lock. A lost update can only make one round choose the slower way.
 */
public final class Contest {
    static final int ROUND = 4096;

    /** Long, since a worker that has slept through a round may need a millisecond to get a core of its own. */
    static final int SHARED_TURN = 256;

    static final int TURN_ALONE = 32;

    /** Only the end of a turn is timed, when the data has moved to the right caches. */
    private static final int TIMED = 16;

    private static final int FIRST_ALONE = ROUND - TURN_ALONE;

    private int call;
    private boolean sharingWon = true;
    private float bestShared = Float.MAX_VALUE;
    private float bestAlone = Float.MAX_VALUE;

    /** The number of a new call in its round. */
    public int nextCall() {
        int number = call;
        call = (number + 1) % ROUND;
        return number;
    }

    public boolean shares(int number) {
        return number < FIRST_ALONE && (sharingWon || number >= FIRST_ALONE - SHARED_TURN);
    }

    public static boolean isTimed(int number) {
        return number >= ROUND - TIMED || (number >= FIRST_ALONE - TIMED && number < FIRST_ALONE);
    }

    /** The best calls are compared, as a busy machine delays others for reasons of its own. */
    public void record(int number, float nanosPerElement) {
        if (shares(number)) {
            bestShared = Math.min(bestShared, nanosPerElement);
        } else {
            bestAlone = Math.min(bestAlone, nanosPerElement);
        }
        if (number == ROUND - 1) {
            sharingWon = bestShared < bestAlone;
            bestShared = Float.MAX_VALUE;
            bestAlone = Float.MAX_VALUE;
        }
    }
}
