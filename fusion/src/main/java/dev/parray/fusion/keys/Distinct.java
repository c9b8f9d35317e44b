package dev.parray.fusion.keys;

import dev.parray.fusion.bulk.Blocks;
import dev.parray.fusion.bulk.Column;
import dev.parray.fusion.bulk.Parallel;
import dev.parray.fusion.bulk.Spans;
import dev.parray.fusion.exec.Observer;
import dev.parray.fusion.exec.Terminals;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.sort.IndexSort;
import dev.parray.fusion.sort.SortKeys;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the first occurrence of each element. Numbers go through a {@link FirstOccurrences} for each span as they are computed,
 * and what the later spans keep then goes through the first. If there are too many values for that, a sort finds the
 * rest.
 */
public final class Distinct {
    private static final String MARKS = "a mark for each element";
    private static final Object NULL = new Object();

    private Distinct() {}

    /** The first occurrences, in order, in a new plain Java array. */
    public static Object of(Node array) {
        if (array.type() == Type.OBJECT) {
            Column objects = Column.of(array);
            Observer.current()
                    .algorithm(objects.length(), "marks first occurrences, with one hash map for all threads");
            Observer.current().temporary("the map");
            Observer.current().temporary(MARKS);
            byte[] marks = new byte[objects.length()];
            markObjects((Object[]) objects.array(), objects.start(), marks);
            return marked(objects, marks);
        }
        Node input = array.extent() != Node.UNKNOWN ? array : Column.of(array).node();
        Spans spans = Spans.perThread(input.extent(), 0);
        boolean isStored = input.isPlainArray();
        @Nullable FirstOccurrences[] sieves = new FirstOccurrences[spans.count()];
        Blocks.forEach(
                new Node[] {input}, spans, false, span -> sieves[span] = new FirstOccurrences(spans, span, isStored));
        FirstOccurrences first =
                Objects.requireNonNullElseGet(sieves[0], () -> new FirstOccurrences(spans, 0, isStored));
        for (int span = 1; span < sieves.length; span++) {
            if (sieves[span] != null) {
                first.sift(sieves[span]);
            }
        }
        Column kept = first.kept(array.type());
        Observer observer = Observer.current();
        observer.algorithm(input.extent(), "sifts each span through a set as it comes, and joins what is left");
        if (kept.length() > Parallel.BLOCK && (first.isExact() || !isStored)) {
            observer.temporary("the pieces that are joined");
        }
        if (first.isExact()) {
            return kept.array();
        }
        observer.temporary("what is left, as there were too many values for a set");
        observer.algorithm(kept.length(), "marks first occurrences, by a radix sort");
        List.of("the numbers in order", "their indices", MARKS).forEach(observer::temporary);
        return marked(kept, markBySorting(kept));
    }

    private static Object marked(Column column, byte[] marks) {
        return Terminals.toArray(
                Nodes.keep(column.node(), Nodes.stored(Storage.UNSIGNED_BYTES, marks, 0, marks.length)));
    }

    /** A stable sort puts the first occurrence at the head of its run. Unlike hashing, it has no bad input. */
    private static byte[] markBySorting(Column numbers) {
        Column sorted = numbers.newColumn(numbers.length());
        int[] order = IndexSort.order(numbers, sorted);
        byte[] marks = new byte[order.length];
        Spans spans = Spans.balanced(order.length, 0);
        Parallel.run(
                spans.count(),
                () -> new long[spans.blockLength()],
                (keys, span) -> spans.forEachBlock(span, (from, count) -> {
                    SortKeys.encode(sorted, from, count, keys);
                    long previous = from == 0 ? ~keys[0] : SortKeys.of(sorted, from - 1);
                    for (int i = 0; i < count; i++) {
                        if (keys[i] != previous) {
                            marks[order[from + i]] = 1;
                        }
                        previous = keys[i];
                    }
                }));
        return marks;
    }

    private static void markObjects(Object[] objects, int start, byte[] marks) {
        Map<Object, AtomicInteger> firsts = new ConcurrentHashMap<>();
        Spans spans = Spans.balanced(marks.length, 0);
        Arrays.fill(marks, (byte) 1);
        spans.forEachBlock(true, (from, count) -> {
            for (int index = from; index < from + count; index++) {
                Object key = Objects.requireNonNullElse(objects[start + index], NULL);
                AtomicInteger first = firsts.get(key);
                first = first == null ? firsts.putIfAbsent(key, new AtomicInteger(index)) : first;
                if (first != null) {
                    // Of two occurrences that meet, the later is out. Only the first of all is never out.
                    int rival = first.get() < index ? index : first.getAndAccumulate(index, Math::min);
                    marks[Math.max(index, rival)] = 0;
                }
            }
        });
    }
}
