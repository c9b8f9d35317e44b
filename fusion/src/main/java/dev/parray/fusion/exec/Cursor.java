package dev.parray.fusion.exec;

import dev.parray.fusion.expr.Total;
import dev.parray.fusion.pass.Frame;
import dev.parray.fusion.pass.Pass;
import dev.parray.fusion.pass.Tiers;
import dev.parray.fusion.plan.Stage;
import dev.parray.fusion.policy.Pace;
import org.jspecify.annotations.Nullable;

/** Takes one thread through ranges of a pass, window by window, and moves what its frame gathers into its partials. */
final class Cursor {
    /** Ints cannot overflow a frame's sum in this many positions. */
    private static final long LONGEST_OPEN = 1L << 30;

    private static final long CLOSED = -1;

    final Frame frame;
    final Partials partials;
    private final PassRun run;
    private final Pass pass;
    private final long extent;

    /** The position from which the frame's states have gathered. */
    private long openedAt = CLOSED;

    private long failedAt = Long.MAX_VALUE;

    /** Null where every element is known to be quick. */
    @Nullable
    Pace pace;

    Cursor(PassRun run, Frame frame) {
        this.run = run;
        this.frame = frame;
        this.pass = frame.pass();
        this.extent = frame.extent();
        this.partials = new Partials(frame);
    }

    /** The lowest position at which this cursor failed, or {@code Long.MAX_VALUE}. */
    long failedAt() {
        return failedAt;
    }

    /**
     * Runs positions, and returns the one after the last that it ran. It stops early when the pass is decided, when the
     * rest is not needed, or when its pace says that the rest is worth sharing.
     */
    long advance(Tiers tiers, long start, long end) {
        Pace timer = pace;
        int window = tiers.window();
        long at = start;
        while (at < end) {
            long base = at & -window;
            int from = (int) (at - base);
            int windowEnd = (int) Math.min(window, extent - base);
            int to = (int) Math.min(timer == null ? windowEnd : Math.min(windowEnd, timer.stop(from)), end - base);
            frame.reach(from);
            try {
                open(at);
                run.runRange(tiers, frame, base, from, to);
                at = base + to;
                frame.reach(to);
                if (pass.isDecided(frame)) {
                    close(at);
                    run.decide(at - 1);
                    return at;
                }
                if (to == windowEnd && (pass.closesEachBlock() || at - openedAt >= LONGEST_OPEN)) {
                    close(at);
                }
            } catch (Throwable failure) {
                failAt(base + frame.reached(), failure);
                throw failure;
            }
            if ((timer != null && timer.isTimeToShare(to - from, extent - at)) || (at < end && !run.needs(at))) {
                break;
            }
        }
        return at;
    }

    /**
     * The elements packed before a failure are kept: they may be enough, or an action may fail on one of them first.
     */
    private void failAt(long position, Throwable failure) {
        failedAt = Math.min(failedAt, position);
        try {
            run.rethrowIfCancelled(failure);
            if (pass.sink(0).reduction().outlastsFailure() && run.takesPartialBlocks()) {
                close(position);
            }
        } finally {
            abandon();
        }
    }

    private void open(long position) {
        if (openedAt != CLOSED) {
            return;
        }
        openedAt = position;
        for (int i = 0; i < pass.sinkCount(); i++) {
            Stage sink = pass.sink(i);
            if (sink.reduction().hasContainer() && position % run.span() == 0) {
                frame.setState(sink, sink.reduction().newContainer(frame.node(sink)));
            }
        }
    }

    /** Ends the open range, if there is one, at {@code end}. */
    void close(long end) {
        long start = openedAt;
        if (start == CLOSED) {
            return;
        }
        openedAt = CLOSED;
        if (run.handOver(frame, start)) {
            for (int i = 0; i < pass.sinkCount(); i++) {
                frame.setState(pass.sink(i), Total.NOTHING);
            }
        } else {
            partials.add(start, end, take(end));
        }
        pass.resetPrefixes(frame);
    }

    /** Drops the open range. The thread may still be given a lower one, which matters. */
    void abandon() {
        openedAt = CLOSED;
        pass.take(frame, false);
        pass.resetPrefixes(frame);
    }

    /** Takes the totals out of the frame. A container stays until its span ends. */
    Total take(long end) {
        return pass.take(frame, pass.collects() && end < extent && end % run.span() != 0);
    }
}
