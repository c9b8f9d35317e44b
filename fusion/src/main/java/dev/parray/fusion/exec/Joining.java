package dev.parray.fusion.exec;

import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.reduce.Pieces;
import dev.parray.gang.work.Job;
import dev.parray.gang.work.Scope;
import java.lang.reflect.Array;
import java.util.List;

/** Copies the pieces of a pass into one array. */
public final class Joining extends Job {
    /** Fewer elements are copied faster than a job is handed out. */
    private static final int SHORTEST_SHARED = 1 << 14;

    private final List<Pieces> leaves;
    private final int[] starts;
    private final Object destination;

    private Joining(List<Pieces> leaves, Object destination) {
        super(Scope.current(), leaves.size(), 1);
        this.leaves = leaves;
        this.destination = destination;
        this.starts = new int[leaves.size() + 1];
        for (int i = 0; i < leaves.size(); i++) {
            starts[i + 1] = starts[i] + (int) leaves.get(i).length();
        }
    }

    /** A stored node over a new Java array. */
    public static Node allocate(Type type, long length) {
        Storage.requireArrayLength(length);
        Storage storage = Storage.arrayOf(type);
        return Nodes.stored(storage, storage.newArray((int) length), 0, length);
    }

    static Node join(Pieces pieces, Type type) {
        Object single = pieces.array();
        if (single != null) {
            return Nodes.stored(Storage.arrayOf(type), single, 0, pieces.length());
        }
        Node whole = allocate(type, pieces.length());
        Joining joining = new Joining(pieces.leaves(), whole.payload());
        if (pieces.length() < SHORTEST_SHARED) {
            joining.run(0, 0, joining.leaves.size());
        } else {
            joining.share();
        }
        return whole;
    }

    static PackedRows rows(Pieces pieces, Type type) {
        List<Pieces> leaves = pieces.leaves();
        long rows = 0;
        for (Pieces leaf : leaves) {
            rows += leaf.rowLengths().length;
        }
        long[] offsets = (long[]) allocate(Type.LONG, rows + 1).payload();
        int row = 0;
        long end = 0;
        for (Pieces leaf : leaves) {
            for (int length : leaf.rowLengths()) {
                end += length;
                offsets[++row] = end;
            }
        }
        return new PackedRows(join(pieces, type), offsets);
    }

    @Override
    protected boolean mayInitialiseClasses() {
        return false;
    }

    @Override
    protected void run(int seat, long from, long to) {
        for (int i = (int) from; i < to; i++) {
            Object piece = leaves.get(i).array();
            if (piece != null) {
                System.arraycopy(piece, 0, destination, starts[i], Array.getLength(piece));
            }
        }
    }
}
