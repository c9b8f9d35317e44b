package dev.parray.fusion.bulk;

import dev.parray.fusion.exec.Observer;
import dev.parray.fusion.exec.Terminals;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import java.lang.reflect.Array;
import java.util.Arrays;

/** Evaluated elements: {@code length} of them in a plain Java array, which may be the user's, from {@code start}. */
public record Column(Type type, Object array, int start, int length) {
    private static final String INPUT = "an input of the algorithm, which needs it stored";

    /** Evaluates a node into a temporary array, unless it is a view of a plain array already. */
    public static Column of(Node node) {
        Column column = ofKept(node);
        if (!node.isPlainArray()) {
            Observer.current().temporary(INPUT);
        }
        return column;
    }

    /** As {@link #of}, where a new array goes on to be the result. */
    public static Column ofKept(Node node) {
        return node.isPlainArray()
                ? new Column(node.type(), node.payload(), (int) node.offset(), (int) node.length())
                : whole(node.type(), Terminals.toArray(node));
    }

    /** As {@link #of(Node)} for each, computing once what they share. */
    static Column[] ofAll(Node... nodes) {
        Node[] lazy = new Node[nodes.length];
        int count = 0;
        for (Node node : nodes) {
            if (!node.isPlainArray()) {
                lazy[count++] = node;
            }
        }
        Object[] arrays = count > 1 ? Terminals.toArrays(Arrays.copyOf(lazy, count)) : null;
        for (int i = 0; arrays != null && i < count; i++) {
            Observer.current().temporary(INPUT);
        }
        Column[] columns = new Column[nodes.length];
        for (int i = 0, next = 0; i < nodes.length; i++) {
            columns[i] =
                    arrays == null || nodes[i].isPlainArray() ? of(nodes[i]) : whole(nodes[i].type(), arrays[next++]);
        }
        return columns;
    }

    /** The same arrays, stored. */
    public static Node[] storeAll(Node... nodes) {
        Column[] columns = ofAll(nodes);
        Node[] stored = new Node[nodes.length];
        for (int i = 0; i < stored.length; i++) {
            stored[i] = columns[i].node();
        }
        return stored;
    }

    public static boolean arePlain(Node... nodes) {
        boolean plain = true;
        for (Node node : nodes) {
            plain &= node.isPlainArray();
        }
        return plain;
    }

    public static Column allocate(Type type, int length) {
        return new Column(type, Storage.arrayOf(type).newArray(length), 0, length);
    }

    public static Column whole(Type type, Object array) {
        return new Column(type, array, 0, Array.getLength(array));
    }

    public Node node() {
        return Nodes.stored(Storage.arrayOf(type), array, start, length);
    }

    /** The array of a column of ints. */
    public int[] ints() {
        return (int[]) array;
    }

    public Column slice(int from, int count) {
        return new Column(type, array, start + from, count);
    }

    /** A column of this type over a new array. */
    public Column newColumn(int count) {
        return allocate(type, count);
    }

    public Column copy() {
        Column copy = newColumn(length);
        copy(0, length, copy, 0);
        return copy;
    }

    public void copy(int from, int count, Column target, int at) {
        System.arraycopy(array, start + from, target.array, target.start + at, count);
    }

    /** Sets some elements to the first of {@code seed}, by copies that double in length. */
    public void fill(int from, int count, Column seed) {
        seed.copy(0, Math.min(1, count), this, from);
        for (int done = 1; done < count; ) {
            int more = Math.min(Math.min(done, Parallel.BLOCK), count - done);
            copy(from, more, this, from + done);
            done += more;
        }
    }

    /** The elements at some indices, fetched in parallel. */
    public Column gather(Column indices) {
        Column result = newColumn(indices.length);
        Spans.balanced(indices.length, 0)
                .forEachBlock(
                        false,
                        (from, count) -> pick(0, indices.ints(), indices.start + from, result.slice(from, count)));
        return result;
    }

    /** Sets each element {@code i} of a column to element {@code from + picks[first + i]} of this one. */
    public void pick(int from, int[] picks, int first, Column column) {
        Object target = column.array;
        int at = column.start;
        int count = column.length;
        int base = start + from;
        if (array instanceof int[] source && target instanceof int[] result) {
            for (int i = 0; i < count; i++) {
                result[at + i] = source[base + picks[first + i]];
            }
        } else if (array instanceof long[] source && target instanceof long[] result) {
            for (int i = 0; i < count; i++) {
                result[at + i] = source[base + picks[first + i]];
            }
        } else if (array instanceof float[] source && target instanceof float[] result) {
            for (int i = 0; i < count; i++) {
                result[at + i] = source[base + picks[first + i]];
            }
        } else if (array instanceof double[] source && target instanceof double[] result) {
            for (int i = 0; i < count; i++) {
                result[at + i] = source[base + picks[first + i]];
            }
        } else if (array instanceof Object[] source && target instanceof Object[] result) {
            for (int i = 0; i < count; i++) {
                result[at + i] = source[base + picks[first + i]];
            }
        }
    }

    /** Sets {@code target[places[first + i]]} to element {@code from + i}, in increasing order of {@code i}. */
    public void place(int from, int[] places, int first, int count, Object target) {
        int base = start + from;
        if (array instanceof int[] source && target instanceof int[] result) {
            for (int i = 0; i < count; i++) {
                result[places[first + i]] = source[base + i];
            }
        } else if (array instanceof long[] source && target instanceof long[] result) {
            for (int i = 0; i < count; i++) {
                result[places[first + i]] = source[base + i];
            }
        } else if (array instanceof float[] source && target instanceof float[] result) {
            for (int i = 0; i < count; i++) {
                result[places[first + i]] = source[base + i];
            }
        } else if (array instanceof double[] source && target instanceof double[] result) {
            for (int i = 0; i < count; i++) {
                result[places[first + i]] = source[base + i];
            }
        } else if (array instanceof Object[] source && target instanceof Object[] result) {
            for (int i = 0; i < count; i++) {
                result[places[first + i]] = source[base + i];
            }
        }
    }
}
