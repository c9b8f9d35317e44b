package dev.parray.gang.work;

/**
 * A job whose units are independent tasks of unknown cost. A recursion makes such jobs by the thousand and few are ever
 * helped, so a nested one may put off the check for a static initialiser: see {@link Initialisers}.
 */
public abstract class Tasks extends Job {
    /** Describes {@code count} tasks in the current scope, which are claimed {@code grain} at a time. */
    protected Tasks(Scope scope, int count, int grain) {
        super(scope, count, grain);
    }

    /** Runs the tasks: as {@link #share} does if the scope {@linkplain Scope#wantsTasks wants} them, or else alone. */
    public final void shareIfWanted() {
        if (scope.wantsTasks()) {
            share();
        } else {
            runAlone();
        }
    }

    /** Runs one task. */
    protected abstract void run(int task);

    @Override
    protected final void run(int seat, long from, long to) {
        run((int) from);
        for (long task = from + 1; task < to && isNeeded(task); task++) {
            run((int) task);
        }
    }

    @Override
    final boolean isShort(long grains) {
        return false;
    }

    @Override
    final int mostGrainsPerChunk() {
        return 1;
    }

    @Override
    final Initialisers.Verdict firstVerdict() {
        return depth == 0 ? Initialisers.ofCurrentThread() : Initialisers.Verdict.UNKNOWN;
    }
}
