package dev.parray.algorithm;

import dev.parray.fusion.ir.Storage;
import dev.parray.fusion.ir.Type;
import dev.parray.fusion.tree.Kind;
import dev.parray.fusion.tree.Node;
import dev.parray.fusion.tree.Nodes;
import dev.parray.run.Terminals;
import java.lang.reflect.Array;
import java.util.Arrays;

/** Evaluated elements: {@code length} of them in a plain Java array, which may be the user's, from {@code start}. */
record Column(Type type, Object array, int start, int length) {
    /** Evaluates a node, unless it is a view of a plain array already. */
    static Column of(Node node) {
        return isPlain(node)
                ? new Column(node.type(), node.payload(), (int) node.offset(), (int) node.length())
                : whole(node.type(), Terminals.toArray(node));
    }

    /** As {@link #of(Node)} for each, computing once what they share. */
    static Column[] ofAll(Node... nodes) {
        Node[] lazy = new Node[nodes.length];
        int count = 0;
        for (Node node : nodes) {
            if (!isPlain(node)) {
                lazy[count++] = node;
            }
        }
        Object[] arrays = count > 1 ? Terminals.toArrays(Arrays.copyOf(lazy, count)) : null;
        Column[] columns = new Column[nodes.length];
        for (int i = 0, next = 0; i < nodes.length; i++) {
            columns[i] = arrays == null || isPlain(nodes[i]) ? of(nodes[i]) : whole(nodes[i].type(), arrays[next++]);
        }
        return columns;
    }

    static Column whole(Type type, Object array) {
        return new Column(type, array, 0, Array.getLength(array));
    }

    static boolean isPlain(Node node) {
        return node.kind() == Kind.STORED && node.storage() == Storage.arrayOf(node.type());
    }

    Node node() {
        return Nodes.stored(Storage.arrayOf(type), array, start, length);
    }

    Object newArray(int count) {
        return Storage.arrayOf(type).newArray(count);
    }

    /** The elements in an array that may be changed: a copy, unless they were evaluated from the lazy {@code source}. */
    Object ownArray(Node source) {
        if (!isPlain(source)) {
            return array;
        }
        // One thread will go on to change a short copy, and is slowed if part of it is in another's cache.
        if (length >= Binning.LARGE_TABLE) {
            return Terminals.toArray(source);
        }
        Object copy = newArray(length);
        System.arraycopy(array, start, copy, 0, length);
        return copy;
    }

    /** Sets {@code target[i]} to element {@code from + picks[i]}. */
    void pick(int from, int[] picks, int count, Object target) {
        int base = start + from;
        if (array instanceof int[] source && target instanceof int[] result) {
            for (int i = 0; i < count; i++) {
                result[i] = source[base + picks[i]];
            }
        } else if (array instanceof long[] source && target instanceof long[] result) {
            for (int i = 0; i < count; i++) {
                result[i] = source[base + picks[i]];
            }
        } else if (array instanceof float[] source && target instanceof float[] result) {
            for (int i = 0; i < count; i++) {
                result[i] = source[base + picks[i]];
            }
        } else if (array instanceof double[] source && target instanceof double[] result) {
            for (int i = 0; i < count; i++) {
                result[i] = source[base + picks[i]];
            }
        } else if (array instanceof Object[] source && target instanceof Object[] result) {
            for (int i = 0; i < count; i++) {
                result[i] = source[base + picks[i]];
            }
        }
    }

    /** Sets {@code target[places[first + i]]} to element {@code from + i}, in increasing order of {@code i}. */
    void place(int from, int[] places, int first, int count, Object target) {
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
