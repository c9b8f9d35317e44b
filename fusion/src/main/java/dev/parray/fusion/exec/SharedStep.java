package dev.parray.fusion.exec;

import dev.parray.fusion.pass.Frame;
import dev.parray.fusion.pass.Step;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * One step of one block as a job, for slow elements of a pass that takes whole spans. The threads fill the
 * owner's block buffers, and the owner then folds them in order.
 */
final class SharedStep extends PassJob {
    private final Step step;
    private final Frame frame;
    private final long base;
    private final @Nullable Frame[] forks;
    private final int[] failedAt;
    private long ownNanos;
    private long ownElements;
    private long ownRanges;

    SharedStep(PassRun run, Step step, Frame frame, long base, int from, int to) {
        super(run, from, to, Math.min(run.forecast.grain(to - from), to - from));
        this.step = step;
        this.frame = frame;
        this.base = base;
        this.forks = new Frame[run.scope.threads()];
        this.failedAt = new int[forks.length];
        Arrays.fill(failedAt, Integer.MAX_VALUE);
    }

    void runAll() {
        step.prepare();
        try {
            sharePositions();
        } catch (Throwable failure) {
            int lowest = Arrays.stream(failedAt).min().orElseThrow();
            boolean cancelled = lowest == Integer.MAX_VALUE || failure instanceof CancellationException;
            frame.reach(cancelled ? (int) start : lowest);
            throw failure;
        }
        if (ownElements > 0) {
            run.pass.cost().recordShared(ownNanos, ownElements, ownRanges);
        }
    }

    @Override
    void runPositions(int seat, long from, long to) {
        Frame fork = forks[seat];
        if (fork == null) {
            fork = frame.fork();
            forks[seat] = fork;
        }
        long began = seat == 0 ? run.now() : 0;
        fork.reach((int) from);
        try {
            step.run(fork, base, (int) from, (int) to);
        } catch (Throwable failure) {
            failedAt[seat] = Math.min(failedAt[seat], fork.reached());
            throw failure;
        }
        if (seat == 0) {
            ownNanos += run.now() - began;
            ownRanges++;
            ownElements += to - from;
        }
    }
}
