package dev.parray.gang.work;

import java.util.concurrent.locks.LockSupport;

/** How an owner waits for the helpers of its job: it spins, helps the jobs nested in its own, and then parks. */
final class Join {
    /** Most helpers are within one short chunk of the end, and a look at the clock or the board would only delay us. */
    private static final int SPINS_BETWEEN_LOOKS = 32;

    private static final long SPIN_NANOS = 50_000;

    /** A helper wakes the owner as it leaves. The limit covers one that had no stack left to do so. */
    private static final long PARK_NANOS = 20_000_000;

    private Join() {}

    static void await(Job job) {
        Seat[] seats = job.seats;
        for (int index = 1; index < seats.length; index++) {
            if (!spinUntilFree(seats[index])) {
                helpOrPark(job, seats[index]);
            }
        }
    }

    private static boolean spinUntilFree(Seat seat) {
        for (int spin = 0; spin < SPINS_BETWEEN_LOOKS; spin++) {
            if (!seat.taken) {
                return true;
            }
            Thread.onSpinWait();
        }
        return false;
    }

    private static void helpOrPark(Job job, Seat seat) {
        Board board = job.scope.crew.board();
        long idleSince = System.nanoTime();
        do {
            if (board.helpInside(job, seat.index)) {
                idleSince = System.nanoTime();
            } else if (System.nanoTime() - idleSince > SPIN_NANOS) {
                park(job, seat, board);
            }
        } while (!spinUntilFree(seat));
    }

    private static void park(Job job, Seat seat, Board board) {
        Job root = job.root;
        if (!root.anyParked) {
            root.anyParked = true;
        }
        // An interrupted thread does not park, so the flag is put aside, where the helpers still see it.
        boolean interrupted = job.owner.isInterrupted();
        if (interrupted && job.owner.equals(root.owner)) {
            root.interrupted = true;
        }
        job.parked = true;
        try {
            if (interrupted) {
                Thread.interrupted();
            }
            if (seat.taken && !board.hasVacancy(job)) {
                LockSupport.parkNanos(job, PARK_NANOS);
            }
        } finally {
            job.parked = false;
            if (interrupted) {
                job.owner.interrupt();
            }
        }
    }

    /** Wakes the parked owners of the jobs around {@code job}, as many as it has seats for. */
    static void wakeAround(Job job) {
        int wanted = job.seats.length - 1;
        for (Job outer = job.scope.job; outer != null && wanted > 0; outer = outer.scope.job) {
            if (outer.parked) {
                outer.parked = false;
                LockSupport.unpark(outer.owner);
                wanted--;
            }
        }
    }
}
