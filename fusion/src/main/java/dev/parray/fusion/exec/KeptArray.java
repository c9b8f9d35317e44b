package dev.parray.fusion.exec;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Trait;
import dev.parray.fusion.pass.CachedPlan;
import dev.parray.fusion.pass.Purity;
import dev.parray.fusion.plan.Barriers;
import dev.parray.gang.work.Failures;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What a terminal operation has computed of one lazy array that its functions read. An array that can give any element on
 * demand is kept in {@link Pages}, and any other is stored whole. Threads that need the same elements wait for the one
 * that computes them, in a {@link PatientLock}.
 */
final class KeptArray {
    /** The memory of this object, counted in elements. */
    static final int OVERHEAD = 32;

    /** Of an array that no search has found, a longer first read is not kept: it may well be the only one. */
    private static final int LONGEST_FIRST_READ = 1 << 16;

    private final Node lazy;
    private final Captured keeper;
    private final boolean foreseen;
    private final AtomicLong positionsRead = new AtomicLong();
    private final PatientLock storing = new PatientLock();
    private volatile @Nullable Pages pages;

    /** The form in which all is kept: stored, or the lazy one itself where that failed or is free to compute. */
    private volatile @Nullable Node whole;

    /** The failure of storing it whole, which is thrown only where the array is used. */
    private volatile @Nullable RuntimeException failure;

    /** The elements of a filtered array side by side. Threads that race to make this call no function. */
    volatile @Nullable Node renumbered;

    /** {@code foreseen} says that a search has found it before the pass. */
    KeptArray(Node lazy, Captured keeper, boolean foreseen) {
        this.lazy = lazy;
        this.keeper = keeper;
        this.foreseen = foreseen;
    }

    boolean isWhole() {
        return whole != null;
    }

    /** Whether computing any part costs no more than its share of the whole. */
    boolean isPaged() {
        return !lazy.shape().has(Trait.STREAMS)
                && !lazy.shape().isLongAppend()
                && !CachedPlan.of(Reductions.of(Kind.COUNT, lazy))
                        .plan()
                        .barriers()
                        .exist();
    }

    /** The form that is ready now. */
    Node storedOrLazyForm() {
        return Objects.requireNonNullElse(whole, lazy);
    }

    /**
     * A form of the array in which the elements from {@code from} up to {@code to} can be read.
     *
     * @param mayReadLess whether the reader may need only a few of those
     */
    Node read(long from, long to, boolean mayReadLess, Evaluation reader) {
        if (whole == null && isPaged()) {
            boolean isLong = to - from > LONGEST_FIRST_READ;
            boolean isWorthKeeping = foreseen || !isLong || (!mayReadLess && positionsRead.getAndIncrement() > 0);
            return isWorthKeeping ? readPagesOrLazy(from, to, reader) : lazy;
        }
        if (whole == null && hasPaidForItself(to) && keeper.reserve(size())) {
            storeWhole(reader);
        }
        RuntimeException thrown = failure;
        if (thrown != null) {
            throw Failures.rethrow(thrown);
        }
        return storedOrLazyForm();
    }

    /** It may be endless, and read only at its start. So it is stored once the reads have cost as much as that would. */
    private boolean hasPaidForItself(long to) {
        long size = size();
        long cost = to == Long.MAX_VALUE ? Reductions.BLOCK : Math.clamp(to, Reductions.BLOCK, Integer.MAX_VALUE);
        return size <= LONGEST_FIRST_READ || positionsRead.addAndGet(cost) > size;
    }

    /** Its positions, or those of its rows. */
    private long size() {
        Node source = lazy;
        while (source.extent() == Node.UNKNOWN && !source.kind().isLeaf()) {
            source = source.first();
        }
        return source.extent();
    }

    /** After a failure the array is read as if it were not kept, and so fails only for the elements that are needed. */
    private Node readPagesOrLazy(long from, long to, Evaluation reader) {
        try {
            return readPages(from, to, reader);
        } catch (RuntimeException thrown) {
            if (thrown instanceof CancellationException || (foreseen && !Purity.isPure(lazy))) {
                throw thrown;
            }
            whole = lazy;
            return lazy;
        }
    }

    private Node readPages(long from, long to, Evaluation reader) {
        Node part = pages().read(from, to, reader);
        if (part != null && part.length() == lazy.length()) {
            whole = part;
        }
        return part == null ? lazy : Nodes.window(part, from, lazy.length());
    }

    private synchronized Pages pages() {
        Pages known = pages;
        if (known == null) {
            known = new Pages(lazy, foreseen ? null : keeper);
            pages = known;
        }
        return known;
    }

    void storeWhole(Evaluation evaluation) {
        try {
            if (pages != null) {
                readPages(0, lazy.length(), evaluation);
            } else {
                storeAtOnce(evaluation);
            }
        } catch (CancellationException cancelled) {
            throw cancelled;
        } catch (RuntimeException thrown) {
            // An array that nothing has foreseen goes on as if it were not kept, and fails only for what is read.
            failure = foreseen && pages == null ? thrown : null;
            whole = lazy;
        }
    }

    private void storeAtOnce(Evaluation evaluation) {
        if (!storing.acquire()) {
            whole = lazy;
            return;
        }
        try {
            if (whole == null) {
                // The array's own functions may read it, through a field.
                Node stored = storing.getHoldCount() > 1 || Purity.holds(lazy)
                        ? lazy
                        : evaluation.computing(lazy, own -> own.intermediateOrLazy(lazy, lazy, Barriers.Rule.CAPTURED));
                keeper.keepAs(stored, this);
                whole = stored;
            }
        } finally {
            storing.unlock();
        }
    }
}
