package dev.parray.fusion.keys;

import dev.parray.fusion.bulk.Blocks;
import dev.parray.fusion.bulk.Column;
import dev.parray.fusion.bulk.CountingPartition;
import dev.parray.fusion.bulk.Parallel;
import dev.parray.fusion.bulk.Spans;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.sort.LeafSort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Keys and their values, stably sorted by the region of a table that they fall in, so that each region can be filled by
 * one thread, from its cache.
 *
 * <p>The input is read once, as it is computed. Each span gathers a cacheful of it, sorts that into new arrays, and
 * notes the piece that each region has in them. A block whose keys all fall in one region is a piece as it is.
 */
final class Regions {
    private static final int REGION_COUNT_BITS = 7;
    private static final int LONGEST_BATCH = 16 * Parallel.BLOCK;

    /** Keeps the batches of all spans small next to the input. */
    private static final int BATCHES_PER_SPAN = 16;

    /** Up to this many bins each have a region of their own. */
    static final int MOST_REGIONS = 1 << REGION_COUNT_BITS;

    /** Takes the pieces of one region, in order. They come from all over the input, so each is at position 0. */
    interface Filler {
        /** The region has {@code count} bins from bin {@code first}. */
        Blocks.Reader open(int first, int count);
    }

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Piece(Column[] columns, int from, int count) {}

    private final int bins;
    private final int shift;
    private final int count;
    private final boolean keepsKeys;
    private final IntConsumer checkKey;
    private final boolean isStored;
    private final @Nullable Sorter[] sorters;

    /**
     * Sorts arrays of which the first holds the keys.
     *
     * @param keepsKeys whether the pieces have the keys' column too
     * @param checkKey throws for a key that is not a bin
     */
    Regions(Node[] arrays, int bins, boolean keepsKeys, IntConsumer checkKey) {
        this.bins = bins;
        this.shift = Math.max(0, LeafSort.bitsOf(Math.max(0, bins - 1)) - REGION_COUNT_BITS);
        this.count = ((bins - 1) >> shift) + 1;
        this.keepsKeys = keepsKeys;
        this.checkKey = checkKey;
        this.isStored = Column.arePlain(arrays);
        Spans spans = Spans.balanced(arrays[0].extent(), 0);
        this.sorters = new Sorter[spans.count()];
        Blocks.forEachInOrder(arrays, spans, false, span -> sorters[span] = new Sorter(spans));
        Parallel.run(sorters.length, span -> {
            if (sorters[span] != null) {
                sorters[span].flush();
            }
        });
    }

    /** The number of elements in each region. */
    int[] lengths() {
        int[] lengths = new int[count];
        for (Sorter sorter : sorters) {
            for (int region = 0; sorter != null && region < count; region++) {
                for (Piece piece : sorter.pieces.get(region)) {
                    lengths[region] += piece.count;
                }
            }
        }
        return lengths;
    }

    /** Goes through the regions in parallel. */
    void forEach(boolean callsUser, Filler filler) {
        Parallel.run(count, callsUser, region -> {
            int first = region << shift;
            Blocks.Reader reader = filler.open(first, Math.min(1 << shift, bins - first));
            for (Sorter sorter : sorters) {
                for (Piece piece : sorter == null ? List.<Piece>of() : sorter.pieces.get(region)) {
                    for (int done = 0; done < piece.count; done += Parallel.BLOCK) {
                        Parallel.checkCancelled();
                        reader.accept(
                                piece.columns, piece.from + done, Math.min(Parallel.BLOCK, piece.count - done), 0);
                    }
                }
            }
            reader.finish();
        });
    }

    /** Sorts one span. */
    private final class Sorter implements Blocks.Reader {
        private final List<List<Piece>> pieces = new ArrayList<>();
        private final int[] places = new int[Parallel.BLOCK];
        private final int capacity;
        private Column[] batch = {};
        private int size;

        Sorter(Spans spans) {
            this.capacity = Math.clamp(spans.width() / BATCHES_PER_SPAN, 2 * Parallel.BLOCK, LONGEST_BATCH);
            for (int region = 0; region < count; region++) {
                pieces.add(new ArrayList<>());
            }
        }

        @Override
        public void accept(Column[] columns, int from, int length, long position) {
            int region = commonRegion(columns[0].ints(), columns[0].start() + from, length);
            if (region >= 0) {
                flush();
                Column[] kept = kept(columns);
                for (int i = 0; i < kept.length; i++) {
                    Column block = kept[i].slice(from, length);
                    kept[i] = isStored ? block : block.copy();
                }
                pieces.get(region).add(new Piece(kept, 0, length));
                return;
            }
            batch = batch.length == 0 ? newColumns(columns, capacity) : batch;
            for (int i = 0; i < batch.length; i++) {
                columns[i].copy(from, length, batch[i], size);
            }
            size += length;
            if (size > capacity - Parallel.BLOCK) {
                flush();
            }
        }

        /** Checks the keys, and returns the region that they all fall in, or -1. */
        private int commonRegion(int[] keys, int first, int length) {
            int least = Integer.MAX_VALUE;
            int greatest = 0;
            for (int i = first; i < first + length; i++) {
                least = Math.min(least, keys[i]);
                greatest = Math.max(greatest, keys[i]);
            }
            for (int i = first; (least < 0 || greatest >= bins) && i < first + length; i++) {
                checkKey.accept(keys[i]);
            }
            return length > 0 && least >> shift == greatest >> shift ? least >> shift : -1;
        }

        private void flush() {
            if (size == 0) {
                return;
            }
            int[] keys = batch[0].ints();
            int[] cursors = new int[count];
            CountingPartition.count(keys, 0, size, shift, cursors);
            int[] starts = CountingPartition.toCursors(cursors);
            Column[] unsorted = kept(batch);
            Column[] sorted = newColumns(unsorted, size);
            for (int from = 0; from < size; from += places.length) {
                int length = Math.min(places.length, size - from);
                CountingPartition.advance(keys, from, length, shift, cursors, places);
                for (int i = 0; i < sorted.length; i++) {
                    unsorted[i].place(from, places, 0, length, sorted[i].array());
                }
            }
            for (int region = 0; region < count; region++) {
                if (starts[region] < starts[region + 1]) {
                    pieces.get(region).add(new Piece(sorted, starts[region], starts[region + 1] - starts[region]));
                }
            }
            size = 0;
        }

        private Column[] kept(Column[] columns) {
            return Arrays.copyOfRange(columns, keepsKeys ? 0 : 1, columns.length);
        }

        private static Column[] newColumns(Column[] models, int length) {
            Column[] columns = new Column[models.length];
            for (int i = 0; i < columns.length; i++) {
                columns[i] = models[i].newColumn(length);
            }
            return columns;
        }
    }
}
