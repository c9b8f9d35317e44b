package dev.parray.fusion.exec;

import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.pass.Frame;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The totals of the ranges that one thread has run, merged as far as they can be yet.
 *
 * <p>Where bracketing matters, ranges are blocks, and they merge along one fixed tree: two neighbours of equal size,
 * the first of which starts at a multiple of their joint size, like the carries of a binary counter. Whatever a thread
 * is left with is a set of whole subtrees, so putting them all in order and carrying on gives the same tree however the
 * blocks were dealt out. The subtrees that remain at the end merge from the right.
 */
public final class Partials {
    private final Frame frame;
    private final boolean bracketed;
    private @Nullable Part top;

    /** A stack, with the latest range on top. */
    private static final class Part implements Comparable<Part> {
        final long start;
        final long end;
        final Total total;
        final @Nullable Part below;

        Part(long start, long end, Total total, @Nullable Part below) {
            this.start = start;
            this.end = end;
            this.total = total;
            this.below = below;
        }

        @Override
        public int compareTo(Part other) {
            return Long.compare(start, other.start);
        }
    }

    public Partials(Frame frame) {
        this.frame = frame;
        this.bracketed = frame.pass().isBracketed();
    }

    public void add(long from, long to, Total total) {
        // The last block counts as whole.
        push(from, bracketed ? from + Reductions.BLOCK : to, total);
    }

    private void push(long from, long end, Total total) {
        long start = from;
        Total merged = total;
        for (Part left = top; left != null && merges(left, start, end); left = top) {
            top = left.below;
            start = left.start;
            merged = frame.pass().merge(frame, left.total, merged);
        }
        top = new Part(start, end, merged, top);
    }

    private boolean merges(Part left, long start, long end) {
        long size = end - start;
        return left.end == start && (!bracketed || (left.end - left.start == size && (left.start & size) == 0));
    }

    /** Takes over the ranges of several threads, this one's among them, that start before {@code limit}. */
    void gather(@Nullable Cursor[] cursors, long limit) {
        List<Part> all = new ArrayList<>();
        for (Cursor cursor : cursors) {
            for (Part part = cursor == null ? null : cursor.partials.top; part != null; part = part.below) {
                all.add(part);
            }
        }
        all.sort(null);
        top = null;
        for (Part part : all) {
            if (part.start < limit) {
                push(part.start, part.end, part.total);
            }
        }
    }

    /** The total of everything, or null if nothing was added. */
    @Nullable
    public Total total() {
        Total total = null;
        for (Part part = top; part != null; part = part.below) {
            total = total == null ? part.total : frame.pass().merge(frame, part.total, total);
        }
        return total;
    }
}
