package dev.parray.run;

import dev.parray.fusion.kernel.Tiers;
import dev.parray.gang.work.Job;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** The positions of a pass between two points, as a job. A unit is a position, counted from the origin. */
final class SharedRanges extends Job {
    private static final long ALL = -1;

    private final PassRun run;
    private final Tiers tiers;
    private final Cursor own;
    private final long start;
    private final long origin;
    private final boolean mayInitialiseClasses;
    private final @Nullable Cursor[] cursors;
    private boolean timed;

    SharedRanges(PassRun run, Tiers tiers, Cursor own, long start, long end) {
        long grain = run.forecast.grain(end - start);
        long unit = !run.pass.isBracketed()
                ? grain
                : run.pass.scans() ? run.span() : Math.max(1, grain / run.span()) * run.span();
        super(run.scope, end - start / unit * unit, unit);
        this.run = run;
        this.tiers = tiers;
        this.own = own;
        this.start = start;
        this.origin = start / unit * unit;
        this.mayInitialiseClasses = run.forecast.mayInitialiseClasses();
        this.cursors = new Cursor[run.scope.gang().threads()];
        cursors[0] = own;
        own.pace = run.forecast.paceInJob(end - start);
    }

    /** Runs the job, and leaves all its totals with the caller's cursor. */
    void runAll() {
        try {
            share();
        } catch (CancellationException cancelled) {
            throw cancelled;
        } catch (Throwable failure) {
            // One thread would have made these merges before it got there, and the user's operator may fail in one.
            own.partials.gather(cursors, failedAt());
            throw failure;
        }
        if (mayInitialiseClasses && wasOffered()) {
            run.pass.noteSharedOutsideInitialiser();
        }
        if (own.pace != null) {
            own.pace.recordSharedIn(run.pass);
        }
        own.partials.gather(cursors, ALL);
    }

    long failedAt() {
        long lowest = Long.MAX_VALUE;
        for (Cursor cursor : cursors) {
            lowest = cursor == null ? lowest : Math.min(lowest, cursor.failedAt());
        }
        return lowest;
    }

    boolean needs(long position) {
        return isNeeded(position - origin);
    }

    void goOnAlone() {
        dismissHelpers();
    }

    void decide(long position) {
        stopAfter(position - origin);
    }

    @Override
    protected boolean inOrder() {
        return run.pass.scans() || run.forecast.stopsEarly();
    }

    @Override
    protected boolean mayInitialiseClasses() {
        return mayInitialiseClasses;
    }

    @Override
    protected void run(int seat, long from, long to) {
        Cursor cursor = cursors[seat];
        if (cursor == null) {
            cursor = new Cursor(run, run.newFrame(), seat);
            cursor.pace = run.forecast.paceInJob(run.extent - start);
            cursors[seat] = cursor;
        }
        long first = Math.max(start, origin + from);
        Pace pace = cursor.pace;
        boolean times = seat == 0 && pace == null && !timed;
        long began = times ? System.nanoTime() : 0;
        if (pace != null) {
            pace.resume();
        }
        long reached = cursor.advance(tiers, first, origin + to);
        if (times && reached > first) {
            timed = true;
            Pace.recordShared(run.pass, System.nanoTime() - began, reached - first, 1);
        }
        if (reached == origin + to) {
            cursor.close(reached);
        } else {
            cursor.abandon();
        }
    }
}
