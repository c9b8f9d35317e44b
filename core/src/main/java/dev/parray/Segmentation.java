package dev.parray;

import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.expr.Outlined;
import dev.parray.fusion.expr.Trait;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Flat data and the way that it is cut into rows. Either may have to wait for a terminal operation. */
final class Segmentation<A extends PArray> {
    private final PSequence<A> data;
    private final @Nullable Node cuts;
    private final Cutter cutter;

    /** The bounds, if they needed no evaluation. */
    final @Nullable Bounds known;

    /** Works out and checks the bounds, from the evaluated cuts and the length of the data. */
    interface Cutter {
        Bounds bounds(Node cuts, long length);
    }

    /** {@code cuts} holds the lengths or starts that the cutter needs, if it needs any. */
    Segmentation(PSequence<A> data, @Nullable Node cuts, Cutter cutter) {
        this.data = data;
        this.cuts = cuts;
        this.cutter = cutter;
        this.known = cuts == null && data.node.length() != Node.UNKNOWN ? boundsNow(data.node) : null;
    }

    /** Stored data with bounds that are known to fit it. */
    static <A extends PArray> Segmentation<A> of(PSequence<A> data, Bounds bounds) {
        return new Segmentation<>(data, null, (_, length) -> bounds);
    }

    PNested<A> rows() {
        Node rows = known != null && isIndexed()
                ? known.rows(data)
                : later(Type.OBJECT, (bounds, flat) -> bounds.rows(Rows.typed(data.wrap(flat))), this::outlineRows);
        return new PNested<>(rows, Rows.typed(data.wrap(Rows.none(data.node.type()))), this);
    }

    @SuppressWarnings("unchecked") // A PSequence<A> is an A.
    A data() {
        return known != null ? (A) data : data.wrap(later(data.node.type(), (_, flat) -> flat, flat -> flat));
    }

    PLongArray offsets() {
        return known != null
                ? known.offsets()
                : new PLongArray(later(Type.LONG, (bounds, _) -> bounds.offsets().node, _ -> standIn()));
    }

    PLongArray lengths() {
        return known != null
                ? known.lengths()
                : new PLongArray(later(Type.LONG, (bounds, _) -> bounds.lengths().node, _ -> standIn()));
    }

    Segmentation<A> snapshot() {
        A stored = data.materialize();
        return of(Rows.typed(stored), boundsNow(stored.node).snapshot());
    }

    /** An unknown number of rows over the data. */
    private Node outlineRows(Node flat) {
        Node rows = new Bounds.Longs(new long[1]).rows(Rows.typed(data.wrap(flat)));
        return rows.withInputs(Nodes.range(Type.INT, 0, Node.UNKNOWN), null);
    }

    private static Node standIn() {
        return Nodes.stored(Storage.LONGS, new long[0], 0, Node.UNKNOWN);
    }

    private Bounds boundsNow(Node flat) {
        return cutter.bounds(cuts == null ? Rows.none(Type.INT) : cuts, flat.length());
    }

    /** Whether any slice of the data can be computed on its own. */
    private boolean isIndexed() {
        return data.node.length() != Node.UNKNOWN && !data.node.shape().has(Trait.STREAMS);
    }

    /** An array that is described once a terminal operation has evaluated the data or the cuts. */
    private Node later(Type type, BiFunction<Bounds, Node, Node> describe, UnaryOperator<Node> outline) {
        Node pending = cuts;
        UnaryOperator<Node> overData = flat -> pending == null
                ? describe.apply(boundsNow(flat), flat)
                : Nodes.derived(
                        pending,
                        type,
                        new Outlined(
                                stored -> describe.apply(cutter.bounds(stored, flat.length()), flat),
                                _ -> outline.apply(flat),
                                "the offsets of the rows"));
        return isIndexed()
                ? overData.apply(data.node)
                : Nodes.derived(data.node, type, new Outlined(overData, pending == null ? outline : overData, null));
    }
}
