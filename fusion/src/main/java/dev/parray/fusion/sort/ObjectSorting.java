package dev.parray.fusion.sort;

import dev.parray.fusion.bulk.Parallel;
import dev.parray.fusion.exec.Observer;
import dev.parray.fusion.exec.Terminals;
import dev.parray.fusion.expr.Node;
import java.util.Arrays;
import java.util.Comparator;

/** Puts objects in order by a parallel stable merge sort, whose comparisons depend on the input alone. */
public final class ObjectSorting {
    /** The length of the runs that the JDK sorts, and of the pieces that merges are cut into. */
    private static final int PIECE = 1 << 12;

    record Indexed<T>(T element, int index) {}

    private ObjectSorting() {}

    /** The elements in order, in a new array. */
    @SuppressWarnings("unchecked") // The node's elements are Ts, and the array is only ever used as an Object[].
    public static <T> Object[] sorted(Node objects, Comparator<? super T> comparator) {
        T[] elements = (T[]) Terminals.toArray(objects);
        noteSort(elements.length);
        return sort(elements, comparator);
    }

    /** The index of each element, in sorted order; equal elements keep their order. */
    @SuppressWarnings("unchecked") // As above.
    public static <T> int[] sortedIndices(Node objects, Comparator<? super T> comparator) {
        T[] elements = (T[]) Terminals.toArray(objects);
        Observer.current().temporary("the elements");
        noteSort(elements.length);
        Observer.current().temporary("each element with its index");
        Indexed<T>[] entries = (Indexed<T>[]) new Indexed<?>[elements.length];
        Arrays.setAll(entries, index -> new Indexed<>(elements[index], index));
        return firstIndices(entries, entries.length, comparator);
    }

    private static void noteSort(int length) {
        Observer observer = Observer.current();
        observer.algorithm(length, length > PIECE ? "merge sort, in parallel" : "Arrays.sort, on the calling thread");
        if (length > PIECE) {
            observer.temporary("the room to merge into");
        }
    }

    /** The indices of the first {@code count} entries in the order of their elements. */
    static <T> int[] firstIndices(Indexed<T>[] entries, int count, Comparator<? super T> comparator) {
        Indexed<T>[] sorted = sort(entries, (left, right) -> comparator.compare(left.element, right.element));
        int[] indices = new int[count];
        Arrays.setAll(indices, rank -> sorted[rank].index);
        return indices;
    }

    /** Returns {@code elements} or another array, in order. */
    private static <T> T[] sort(T[] elements, Comparator<? super T> comparator) {
        int length = elements.length;
        int pieces = Math.ceilDiv(length, PIECE);
        Parallel.run(
                pieces,
                true,
                piece -> Arrays.sort(elements, piece * PIECE, limit((piece + 1L) * PIECE, length), comparator));
        T[] source = elements;
        T[] target = pieces > 1 ? elements.clone() : elements;
        for (long run = PIECE; run < length; run *= 2) {
            new Round<>(source, target, run, comparator).merge(pieces);
            T[] merged = target;
            target = source;
            source = merged;
        }
        return source;
    }

    private static int limit(long index, int length) {
        return (int) Math.min(index, length);
    }

    /** Merges each pair of neighbouring runs. */
    private static final class Round<T> {
        private final T[] source;
        private final T[] target;
        private final long run;
        private final Comparator<? super T> comparator;

        Round(T[] source, T[] target, long run, Comparator<? super T> comparator) {
            this.source = source;
            this.target = target;
            this.run = run;
            this.comparator = comparator;
        }

        void merge(int pieces) {
            int[] cuts = new int[pieces];
            Parallel.run(pieces, true, piece -> cuts[piece] = leftCut(piece * PIECE));
            Parallel.run(pieces, true, piece -> {
                int from = piece * PIECE;
                int to = limit((long) from + PIECE, source.length);
                int middle = middle(from);
                int leftEnd = to == end(from) ? middle : cuts[piece + 1];
                // An inconsistent comparator could otherwise make two pieces take the same element.
                if (leftEnd < cuts[piece] || leftEnd - cuts[piece] > to - from) {
                    throw new IllegalArgumentException("the comparator does not define a consistent order");
                }
                merge(cuts[piece], leftEnd, middle + (from - cuts[piece]), middle + (to - leftEnd), from);
            });
        }

        private int start(int position) {
            return (int) (position - position % (2 * run));
        }

        private int middle(int position) {
            return limit(start(position) + run, source.length);
        }

        private int end(int position) {
            return limit(start(position) + 2 * run, source.length);
        }

        /** How far the left run has been read when the merge reaches {@code position}. */
        private int leftCut(int position) {
            int middle = middle(position);
            int low = Math.max(start(position), position - (end(position) - middle));
            int high = Math.min(middle, position);
            while (low < high) {
                int left = (low + high) >>> 1;
                if (comparator.compare(source[middle + (position - left) - 1], source[left]) < 0) {
                    high = left;
                } else {
                    low = left + 1;
                }
            }
            return low;
        }

        private void merge(int leftStart, int leftEnd, int rightStart, int rightEnd, int at) {
            int left = leftStart;
            int right = rightStart;
            int next = at;
            while (left < leftEnd && right < rightEnd) {
                target[next++] = comparator.compare(source[right], source[left]) < 0 ? source[right++] : source[left++];
            }
            System.arraycopy(source, left, target, next, leftEnd - left);
            System.arraycopy(source, right, target, next + (leftEnd - left), rightEnd - right);
        }
    }
}
