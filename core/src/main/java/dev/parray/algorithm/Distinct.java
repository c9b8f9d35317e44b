package dev.parray.algorithm;

import dev.parray.fusion.ir.Storage;
import dev.parray.fusion.tree.Node;
import dev.parray.fusion.tree.Nodes;
import dev.parray.run.Terminals;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Keeps the first occurrence of each element: marks those positions, and then filters by the marks. */
public final class Distinct {
    private static final Object NULL = new Object();

    private Distinct() {}

    /** The first occurrences, in order, in a new plain Java array. */
    public static Object of(Node array) {
        Column column = Column.of(array);
        byte[] marks = new byte[column.length()];
        if (column.array() instanceof Object[] objects) {
            markObjects(objects, column.start(), marks);
        } else {
            markNumbers(column, marks);
        }
        return Terminals.toArray(
                Nodes.keep(column.node(), Nodes.stored(Storage.UNSIGNED_BYTES, marks, 0, marks.length)));
    }

    /** A stable sort puts the first occurrence at the head of its run. Unlike hashing, it has no bad input. */
    private static void markNumbers(Column column, byte[] marks) {
        RadixSort.sort(column, true, (piece, from, to, _, continuesRun) -> {
            long[] keys = piece.keys();
            int[] indices = piece.trackedIndices();
            for (int i = from; i < to; i++) {
                if (i == from ? !continuesRun : keys[i] != keys[i - 1]) {
                    marks[indices[i]] = 1;
                }
            }
        });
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
