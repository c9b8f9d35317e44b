package dev.parray.fusion.bulk;

import dev.parray.fusion.exec.Confinement;
import dev.parray.fusion.expr.Reductions;
import dev.parray.gang.work.Job;
import dev.parray.gang.work.Scope;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs numbered tasks on the gang. The caller gets the failure of the lowest task that failed. */
public final class Parallel extends Job {
    /** The elements that a loop handles between two looks at cancellation, and the most that a pass hands over. */
    public static final int BLOCK = Reductions.BLOCK;

    /** The fewest elements that repay handing a cheap loop to another thread. */
    static final int SHORTEST_SPAN = 4 * BLOCK;

    private static final int SPANS_PER_THREAD = 4;

    private interface Task {
        void run(int seat, int index);
    }

    private final Task task;
    private final boolean callsUser;

    private Parallel(int count, Task task, boolean callsUser) {
        super(Scope.current(), count, 1);
        this.task = task;
        this.callsUser = callsUser;
    }

    /** For tasks that run only this library's code, which spares the check for a static initialiser. */
    public static void run(int count, IntConsumer task) {
        run(count, false, task);
    }

    public static void run(int count, boolean callsUser, IntConsumer task) {
        if (count == 1) {
            task.accept(0);
            return;
        }
        Parallel job = new Parallel(count, (_, index) -> task.accept(index), callsUser);
        if (callsUser) {
            Confinement.share(job, task);
        } else {
            job.share();
        }
    }

    /** For tasks of this library that need scratch space. Each thread makes one, which so stays in its cache. */
    public static <S> void run(int count, Supplier<S> scratch, ObjIntConsumer<S> task) {
        AtomicReferenceArray<@Nullable S> bySeat = new AtomicReferenceArray<>(threads());
        Task withScratch = (seat, index) -> {
            S own = bySeat.getPlain(seat);
            if (own == null) {
                own = scratch.get();
                bySeat.setPlain(seat, own);
            }
            task.accept(own, index);
        };
        new Parallel(count, withScratch, false).share();
    }

    public static int threads() {
        return Scope.current().threads();
    }

    /** Enough spans to balance the threads. Only for results that do not depend on where the spans are cut. */
    static int balancedSpans() {
        return SPANS_PER_THREAD * threads();
    }

    public static void checkCancelled() {
        Scope.current().checkCancelled();
    }

    @Override
    protected void run(int seat, long from, long to) {
        for (long index = from; index < to && isNeeded(index); index++) {
            task.run(seat, (int) index);
        }
    }

    @Override
    protected boolean mayInitialiseClasses() {
        return callsUser;
    }
}
