package dev.parray.fusion.exec;

import dev.parray.fusion.pass.Tiers;
import dev.parray.fusion.policy.Pace;
import org.jspecify.annotations.Nullable;

/** The positions of a pass between two points, as a job. */
final class SharedRanges extends PassJob {
    private static final long ALL = Long.MAX_VALUE;

    private final Tiers tiers;
    private final Cursor own;
    private final @Nullable Cursor[] cursors;
    private boolean timed;

    SharedRanges(PassRun run, Tiers tiers, Cursor own, long start, long end) {
        long grain = run.forecast.grain(end - start);
        long unit = !run.takesWholeSpans()
                ? grain
                : run.pass.scans() ? run.span() : Math.max(1, grain / run.span()) * run.span();
        super(run, start, end, unit);
        this.tiers = tiers;
        this.own = own;
        this.cursors = new Cursor[run.scope.threads()];
        cursors[0] = own;
        own.pace = run.forecast.paceInJob(run.settings.clock(), end - start);
    }

    /** Runs the job, and leaves all its totals with the caller's cursor. */
    void runAll() {
        try {
            sharePositions();
        } catch (Throwable failure) {
            run.rethrowIfCancelled(failure);
            // One thread would have made these merges before it got there, and the user's operator may fail in one.
            own.partials.gather(cursors, failedAt());
            throw failure;
        }
        if (own.pace != null) {
            own.pace.recordSharedIn(run.pass.cost());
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
    protected boolean growsChunks() {
        return !run.pass.scans();
    }

    @Override
    void runPositions(int seat, long first, long end) {
        Cursor cursor = cursors[seat];
        if (cursor == null) {
            cursor = new Cursor(run, run.newFrame());
            cursor.pace = run.forecast.paceInJob(run.settings.clock(), run.extent - start);
            cursors[seat] = cursor;
        }
        Pace pace = cursor.pace;
        // A steady pass has no pace, and the caller's first chunk is enough to keep its cost up to date.
        boolean times = seat == 0 && pace == null && !timed;
        long began = times ? run.now() : 0;
        if (pace != null) {
            pace.resume();
        }
        long reached = cursor.advance(tiers, first, end);
        if (times && reached > first) {
            timed = true;
            run.pass.cost().recordShared(run.now() - began, reached - first, 1);
        }
        if (reached == end) {
            cursor.close(reached);
        } else {
            cursor.abandon();
        }
    }
}
