package dev.parray.gang.work;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * The workers of one gang, and who wakes whom.
 *
 * <p>An owner makes sure of one searching worker, and so pays for one wake-up at most. A worker that finds a seat makes
 * sure of two more while any job has room, so {@code n} workers are up after about {@code log n} wake-ups in a row.
 * While nobody sleeps, all this is one read of a counter that does not change.
 */
final class Roster {
    final Board board;

    /** Workers that are parked or have no thread. Each counts itself in before its last look at the board. */
    final AtomicInteger sleepers;

    volatile boolean dismissed;

    private final Worker[] workers;

    Roster(String name, int threads) {
        board = new Board(threads);
        workers = new Worker[threads - 1];
        sleepers = new AtomicInteger(workers.length);
        int processors = Runtime.getRuntime().availableProcessors();
        for (int index = 1; index < threads; index++) {
            workers[index - 1] = new Worker(this, name, index, index < processors);
        }
    }

    /** Makes sure that {@code wanted} workers are searching, as far as there are idle ones. */
    void rouse(int wanted) {
        if (sleepers.get() == 0) {
            return;
        }
        int searching = 0;
        for (int index = 0; index < workers.length && searching < wanted; index++) {
            if (workers[index].rouse()) {
                searching++;
            }
        }
    }

    /** Called by a worker that has stopped searching, on which any number of owners may have counted. */
    void passOn() {
        if (sleepers.get() != 0 && board.hasVacancy(null)) {
            rouse(2);
        }
    }

    void dismiss(boolean wait) {
        dismissed = true;
        for (Worker worker : workers) {
            worker.unpark();
        }
        for (int index = 0; wait && index < workers.length; index++) {
            workers[index].awaitExit();
        }
    }
}
