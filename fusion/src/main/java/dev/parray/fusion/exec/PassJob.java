package dev.parray.fusion.exec;

import dev.parray.gang.work.Job;

/** Some positions of a pass, as a job. Its units are counted from a multiple of the grain, so chunks stay aligned. */
abstract class PassJob extends Job {
    final PassRun run;

    /** The position of unit 0. */
    final long origin;

    /** The first position to run. */
    final long start;

    private final boolean mayInitialiseClasses;

    PassJob(PassRun run, long start, long end, long grain) {
        super(run.scope, end - start / grain * grain, grain);
        this.run = run;
        this.start = start;
        this.origin = start / grain * grain;
        this.mayInitialiseClasses = run.forecast.mayInitialiseClasses();
    }

    /** Runs the positions from {@code from} up to {@code to}. */
    abstract void runPositions(int seat, long from, long to);

    /** Runs the job, and remembers for the next call if the functions' classes were free to be initialised. */
    final void sharePositions() {
        share();
        if (mayInitialiseClasses && wasOffered()) {
            run.noteSharedOutsideInitialiser();
        }
    }

    @Override
    protected final boolean mayInitialiseClasses() {
        return mayInitialiseClasses;
    }

    @Override
    protected final void run(int seat, long from, long to) {
        runPositions(seat, Math.max(start, origin + from), origin + to);
    }
}
