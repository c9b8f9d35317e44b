package dev.parray.fusion.exec;

import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.gang.work.Job;
import dev.parray.gang.work.Scope;
import java.util.BitSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The elements of a lazy array that have been asked for, each computed once. Any thread may read. */
final class Pages {
    private static final int LENGTH = 1024;

    private final Node lazy;
    private final Storage storage;
    private final Map<Long, Page> pages = new ConcurrentHashMap<>();

    /** Whose room the pages take, or null if they need not ask. */
    private final @Nullable Captured budget;

    private final Set<Thread> filling = ConcurrentHashMap.newKeySet();

    /** Whether the array reads itself, or a thread has given up waiting for a page. From then on none is used. */
    private volatile boolean abandoned;

    private static final class Page {
        final PatientLock lock = new PatientLock();
        final BitSet known = new BitSet();
        final Object elements;

        Page(Object elements) {
            this.elements = elements;
        }
    }

    Pages(Node lazy, @Nullable Captured budget) {
        this.lazy = lazy;
        this.storage = Storage.arrayOf(lazy.type());
        this.budget = budget;
    }

    /** A stored array of the elements from {@code from} up to {@code to}, or null if they cannot be kept. */
    @Nullable
    Node read(long from, long to, Evaluation reader) {
        long first = from / LENGTH;
        long count = Math.ceilDiv(to, LENGTH) - first;
        if (filling.contains(Thread.currentThread())) {
            abandoned = true;
        }
        if (abandoned || from == to || to - from > Storage.MAX_ARRAY_LENGTH || !hasRoom(first, count)) {
            return null;
        }
        if (count == 1) {
            fill(first, from, to, true, reader);
            return abandoned ? null : Nodes.stored(storage, page(first).elements, from % LENGTH, to - from);
        }
        // Threads that need the same pages first take those that are free, and only then wait for the others.
        Job job = new Job(Scope.current(), count, 1) {
            @Override
            protected void run(int seat, long start, long end) {
                for (long unit = start; unit < end && isNeeded(unit); unit++) {
                    fill(first + unit, from, to, false, Evaluation.current());
                }
            }
        };
        Confinement.share(job, lazy);
        Node joined = Joining.allocate(lazy.type(), to - from);
        for (long number = first; number < first + count; number++) {
            fill(number, from, to, true, reader);
            long start = Math.max(from, number * LENGTH);
            int length = (int) (Math.min(to - number * LENGTH, LENGTH) - start % LENGTH);
            System.arraycopy(
                    page(number).elements, (int) (start % LENGTH), joined.payload(), (int) (start - from), length);
        }
        return abandoned ? null : joined;
    }

    private boolean hasRoom(long first, long count) {
        if (budget != null && count - pages.size() > Captured.ROOM / LENGTH) {
            return false;
        }
        long missing = 0;
        for (long number = first; budget != null && number < first + count; number++) {
            missing += pages.containsKey(number) ? 0 : Math.min(LENGTH, lazy.length());
        }
        return budget == null || missing == 0 || budget.reserve(missing);
    }

    private Page page(long number) {
        return pages.computeIfAbsent(number, _ -> new Page(storage.newArray((int) Math.min(LENGTH, lazy.length()))));
    }

    /** Computes what is missing of a range in one page, unless another thread is at it and this one need not wait. */
    private void fill(long number, long from, long to, boolean waits, Evaluation reader) {
        Page page = page(number);
        long base = number * LENGTH;
        int end = (int) Math.min(to - base, LENGTH);
        if (abandoned || !(waits ? page.lock.acquire() : page.lock.tryLock())) {
            if (waits) {
                abandoned = true;
            }
            return;
        }
        try {
            for (int at = page.known.nextClearBit((int) Math.max(from - base, 0));
                    at < end;
                    at = page.known.nextClearBit(at)) {
                int next = page.known.nextSetBit(at);
                int stop = next < 0 ? end : Math.min(next, end);
                Node write = Reductions.write(Nodes.slice(lazy, base + at, base + stop), storage, page.elements, at);
                filling.add(Thread.currentThread());
                reader.computing(lazy, own -> own.total(write));
                page.known.set(at, stop);
            }
        } finally {
            filling.remove(Thread.currentThread());
            page.lock.unlock();
        }
    }
}
