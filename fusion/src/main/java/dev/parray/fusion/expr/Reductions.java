package dev.parray.fusion.expr;

import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Examination;
import dev.parray.fusion.jit.lift.Signature;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Builds the nodes that end a pipeline. Evaluating one gives a {@link Total}. */
public final class Reductions {
    /** The positions of an array fall into blocks of this many, which fix how its reductions are bracketed. */
    public static final int BLOCK = 4096;

    /** The longest range that a kernel is given. The halves of this many ints add up within an int. */
    public static final int LONGEST_RANGE = 8 * BLOCK;

    /** Floats and doubles at this many positions or fewer are added, or folded, from left to right. */
    public static final int LONGEST_SHORT_ARRAY = 64;

    /** In a longer array, a reduce or a scan of floats or doubles first folds each run of this many positions. */
    public static final int RUN = 4;

    /** What {@code summaryStatistics} needs, in order. */
    public static final List<Kind> STATISTICS = List.of(Kind.COUNTED_SUM, Kind.MIN, Kind.MAX);

    private Reductions() {}

    /** A reduction of each of the {@link #STATISTICS}. */
    public static Node[] statistics(Node input) {
        Node[] reductions = new Node[STATISTICS.size()];
        for (int i = 0; i < reductions.length; i++) {
            reductions[i] = of(STATISTICS.get(i), input);
        }
        return reductions;
    }

    /**
     * A reduction that takes no function: {@link Kind#COUNT}, {@link Kind#SUM}, {@link Kind#WRAPPING_SUM},
     * {@link Kind#COUNTED_SUM}, {@link Kind#MIN}, {@link Kind#MAX}, {@link Kind#ARG_MIN}, {@link Kind#ARG_MAX} or
     * {@link Kind#FIRST}.
     */
    public static Node of(Kind kind, Node input) {
        return Nodes.step(kind, input.type(), null, input, null, null, 0);
    }

    /** Combines the one element of {@code initial}, a replicate or a stored array, with the fold of the input. */
    public static Node reduce(Node input, Node initial, Signature signature, Object operator) {
        Signature ordered = Examination.of(signature, operator).ordering(signature);
        return Nodes.step(Kind.REDUCE, input.type(), ordered, input, initial, operator, 0);
    }

    /** The fold of one row by an associative operator, with no initial value; empty if the row is. */
    public static Node fold(Node row, Signature signature, Object operator) {
        return Nodes.step(Kind.REDUCE, row.type(), signature, row, null, operator, 0);
    }

    /** The same reduction of a flattened array, from the {@link Total} that a function gives for each of its rows. */
    public static Node overRows(Node reduction, Node rows, Signature signature, Object totalOfRow) {
        Node totals = Nodes.step(Kind.ROW_TOTALS, Type.OBJECT, signature, rows, null, totalOfRow, 0);
        return reduction.withInputs(totals, reduction.input(1));
    }

    /** As in streams. The accumulator takes the container and an element. */
    public static <C> Node collect(
            Node input, Supplier<C> supplier, Signature signature, Object accumulator, BiConsumer<C, C> combiner) {
        Node containers = Nodes.stored(Storage.OBJECTS, new Object[] {supplier, combiner}, 0, 2);
        return Nodes.step(Kind.COLLECT, input.type(), signature, input, containers, accumulator, 0);
    }

    public static Node forEach(Node input, Signature signature, Object action) {
        return Nodes.step(Kind.FOR_EACH, input.type(), signature, input, null, action, 0);
    }

    /** Writes an unfiltered input to {@code destination}, which must have room, from element {@code offset}. */
    public static Node write(Node input, Storage storage, Object destination, long offset) {
        return Nodes.step(Kind.WRITE, input.type(), storage, input, null, destination, offset);
    }

    /** Writes every position of a filtered input to the stored {@code values}, and 0 or 1 to {@code flags}. */
    public static Node writeMasked(Node input, Node values, int[] flags) {
        return Nodes.step(Kind.WRITE_MASKED, input.type(), null, input, values, flags, 0);
    }

    /** Packs rows whose elements have the given type. {@code store} turns a row's node into a Java array. */
    public static Node packRows(Node rows, Type type, Function<Node, Object> store) {
        return Nodes.step(Kind.PACK_ROWS, type, null, rows, null, store, 0);
    }

    /** Joins two reductions by {@link Kind#TOGETHER}, if they have the same extent, or by {@link Kind#APART}. */
    public static Node join(Kind kind, Node left, Node right) {
        return Nodes.step(kind, Type.VOID, null, left, right, null, 0);
    }
}
