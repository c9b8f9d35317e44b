package dev.parray.fusion.sort;

import dev.parray.fusion.bulk.Blocks;
import dev.parray.fusion.bulk.Spans;
import dev.parray.fusion.exec.Observer;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.sort.ObjectSorting.Indexed;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** As {@link TopIndices}, by a comparator. The spans are fixed, so the comparisons depend on the input alone. */
public final class TopObjects<T> {
    private static final int MOST_SPANS = 64;

    private final int wanted;
    private final Comparator<? super T> greatestFirst;
    private final List<Indexed<T>> candidates = new ArrayList<>();
    private @Nullable Indexed<T> toBeat;

    private TopObjects(int wanted, Comparator<? super T> greatestFirst) {
        this.wanted = wanted;
        this.greatestFirst = greatestFirst;
    }

    /** The indices of the {@code count} greatest, or of all if there are fewer; greatest first. */
    @SuppressWarnings("unchecked") // The node's elements are Ts, and no array here leaves this package.
    public static <T> int[] of(Node objects, int count, Comparator<? super T> comparator) {
        Node input = TopIndices.indexed(objects, count);
        int wanted = (int) Math.min(count, input.length());
        if (wanted == 0) {
            return new int[0];
        }
        Spans spans = Spans.of(input.length(), (long) TopIndices.SPAN_FACTOR * wanted, MOST_SPANS);
        TopObjects<T>[] parts = (TopObjects<T>[]) new TopObjects<?>[spans.count()];
        Blocks.forEachInOrder(new Node[] {input}, spans, true, span -> {
            TopObjects<T> part = new TopObjects<>(wanted, comparator.reversed());
            parts[span] = part;
            return (columns, from, size, position) -> {
                T[] elements = (T[]) columns[0].array();
                for (int i = 0; i < size; i++) {
                    part.add(elements[columns[0].start() + from + i], (int) position + i);
                }
            };
        });
        Observer.current()
                .algorithm(input.length(), "keeps the best candidates of each span as they come, and sorts those");
        Indexed<T>[] all = (Indexed<T>[])
                Arrays.stream(parts).flatMap(part -> part.candidates.stream()).toArray(Indexed<?>[]::new);
        return ObjectSorting.firstIndices(all, wanted, comparator.reversed());
    }

    private void add(T element, int index) {
        if (toBeat != null && greatestFirst.compare(element, toBeat.element()) >= 0) {
            return;
        }
        candidates.add(new Indexed<>(element, index));
        if (candidates.size() >= 2L * wanted + TopIndices.SPARE_ROOM) {
            candidates.sort(Comparator.comparing(Indexed::element, greatestFirst));
            candidates.subList(wanted, candidates.size()).clear();
            toBeat = candidates.getLast();
        }
    }
}
