package dev.parray.gang.work;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * One thread's place in a job, and the range of units that it starts on. Any thread of the job may claim from the
 * range; until another runs out of work only the occupant does, so the cursor stays in its cache.
 */
final class Seat extends Padded {
    /** The value of {@link #failedAt} after the scheduler itself ran out of stack or heap: no unit is needed. */
    static final long BEFORE_ALL = -1;

    private static final VarHandle CLAIMED = Handles.of(MethodHandles.lookup(), "claimed", long.class);
    private static final VarHandle TAKEN = Handles.of(MethodHandles.lookup(), "taken", boolean.class);

    final int index;
    final long start;
    final long end;

    /** Counted from {@link #start}, so that a new seat needs no volatile write. */
    private volatile long claimed;

    /** Whether a helper sits here. The owner's seat, number 0, is never offered. */
    volatile boolean taken;

    /** The first unit of the chunk that the occupant is running. Nested work reads it, having been posted later. */
    long chunk;

    /** The first unit of the lowest chunk that failed on this seat; written before {@link #failure}. */
    long failedAt;

    volatile @Nullable Throwable failure;

    Seat(int index, long start, long end) {
        this.index = index;
        this.start = start;
        this.end = end;
    }

    /** Deals {@code units} out in whole grains, as evenly as they go, or all to seat 0 when order matters. */
    static Seat[] deal(int count, long units, long grain, boolean inOrder) {
        Seat[] seats = new Seat[count];
        long grains = Math.ceilDiv(units, grain);
        long each = grains / count;
        long extra = grains - each * count;
        long start = 0;
        for (int index = 0; index < count; index++) {
            long end = inOrder || index == count - 1 ? units : start + (index < extra ? each + 1 : each) * grain;
            seats[index] = new Seat(index, start, end);
            start = end;
        }
        return seats;
    }

    /** The lowest unit of the range that nobody has claimed, or {@link #end}. */
    long next() {
        return start + claimed;
    }

    boolean hasUnclaimed() {
        return next() < end;
    }

    boolean claim(long from, long to) {
        return CLAIMED.compareAndSet(this, from - start, to - start);
    }

    boolean take() {
        return TAKEN.compareAndSet(this, false, true);
    }
}
