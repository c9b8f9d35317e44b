package dev.parray.fusion.bulk;

import dev.parray.fusion.exec.BlockAction;
import dev.parray.fusion.exec.Terminals;
import dev.parray.fusion.expr.Node;
import java.util.function.IntFunction;

/** Feeds arrays to an algorithm block by block: stored ones in place, and lazy ones as they are computed. */
public final class Blocks {
    /** Takes the blocks of one span, in order. */
    public interface Reader {
        /** Takes {@code count} elements of each column from index {@code from}; the block is at {@code position}. */
        void accept(Column[] columns, int from, int count, long position);

        /** Called after the last piece of a region. */
        default void finish() {}
    }

    private Blocks() {}

    /**
     * Goes through arrays of one known extent in parallel. A single array may be filtered.
     *
     * @param readers makes the reader of each span, on the thread that will use it
     */
    public static void forEach(Node[] arrays, Spans spans, boolean callsUser, IntFunction<Reader> readers) {
        // A short input costs less to store than to hand over.
        forEachInOrder(Spans.isShort(spans.length()) ? Column.storeAll(arrays) : arrays, spans, callsUser, readers);
    }

    /** The same for readers that may fail, and then do so before any failure of a later element, whatever the length. */
    public static void forEachInOrder(Node[] arrays, Spans spans, boolean callsUser, IntFunction<Reader> readers) {
        if (Column.arePlain(arrays)) {
            Column[] columns = Column.ofAll(arrays);
            Spans actual = new Spans(columns[0].length(), spans.width());
            Parallel.run(actual.count(), callsUser, span -> {
                Reader reader = readers.apply(span);
                actual.forEachBlock(span, (from, count) -> reader.accept(columns, from, count, from));
            });
            return;
        }
        Terminals.forEachBlock(arrays, spans.width(), new Handover(arrays, spans, callsUser, readers));
    }

    /** Gives each block that has been computed to the reader of its span. */
    private static final class Handover implements BlockAction {
        private final Node[] arrays;
        private final long width;
        private final boolean callsUser;
        private final IntFunction<Reader> readers;
        private final Reader[] opened;

        Handover(Node[] arrays, Spans spans, boolean callsUser, IntFunction<Reader> readers) {
            this.arrays = arrays;
            this.width = spans.width();
            this.callsUser = callsUser;
            this.readers = readers;
            this.opened = new Reader[spans.count()];
        }

        @Override
        public void accept(long position, Object[] buffers, int count) {
            int span = (int) (position / width);
            if (opened[span] == null) {
                opened[span] = readers.apply(span);
            }
            Column[] columns = new Column[arrays.length];
            for (int i = 0; i < columns.length; i++) {
                columns[i] = new Column(arrays[i].type(), buffers[i], 0, count);
            }
            opened[span].accept(columns, 0, count, position);
        }

        @Override
        public boolean callsUser() {
            return callsUser;
        }
    }
}
