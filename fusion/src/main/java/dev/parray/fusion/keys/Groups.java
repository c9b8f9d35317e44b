package dev.parray.fusion.keys;

import dev.parray.fusion.bulk.Column;
import dev.parray.fusion.bulk.CountingPartition;
import dev.parray.fusion.bulk.Parallel;
import dev.parray.fusion.bulk.Sharing;
import dev.parray.fusion.bulk.Spans;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;

/**
 * Values in a new plain Java array, stably ordered by their keys; and where each group starts, followed by their
 * number.
 *
 * <p>No value has a place until all keys are counted. So lazy keys are kept, and the values are computed afterwards,
 * straight into the result. Where both come from one producer, the values are kept instead, in {@link Regions}.
 */
@SuppressWarnings("ArrayRecordComponent") // It only carries two results to the caller.
public record Groups(Object values, int[] offsets) {
    /** Groups {@code values} by {@code keys}, which are from 0 up to {@code groups}. */
    public static Groups of(Node keys, Node values, int groups) {
        Binning binning = new Binning("key", groups, false, keys, values);
        if (binning.extent() > Storage.MAX_ARRAY_LENGTH) {
            throw new IllegalArgumentException("cannot group " + binning.extent()
                    + " elements: a Java array holds at most " + Storage.MAX_ARRAY_LENGTH);
        }
        Spans spans = Spans.balanced(binning.extent(), (long) Bins.KEYS_PER_BIN * groups);
        Node[] inputs = binning.arrays();
        // Which failure comes out must not depend on the sizes: that of the keys, or the lowest if they share work.
        if (!inputs[1].isPlainArray() && Sharing.isIndependent(inputs[0], inputs[1])) {
            Node stored = Column.of(inputs[0]).node();
            if (!binning.needsRegions(spans)) {
                return bySpan(stored, inputs[1], groups, spans);
            }
            new Binning("key", groups, false, stored).checkKeys();
            return byRegion(new Binning("key", groups, false, stored, inputs[1]), groups, values.type());
        }
        if (binning.needsRegions(spans)) {
            return byRegion(binning, groups, values.type());
        }
        if (!inputs[1].isPlainArray() && groups <= Regions.MOST_REGIONS && spans.count() > 1) {
            Regions regions = binning.regionsOfValues();
            binning.noteByRegion("joins the pieces of each group");
            return joined(regions, values.type());
        }
        Node[] stored = binning.stored();
        return bySpan(stored[0], stored[1], groups, spans);
    }

    private static Groups bySpan(Node keys, Node values, int groups, Spans spans) {
        int[][] tables = new int[spans.count()][];
        new Binning("key", groups, false, keys).bySpan(spans, span -> {
            tables[span] = new int[groups];
            return counter(tables[span]);
        });
        int[] offsets = CountingPartition.toCursors(tables);
        Object result = Column.allocate(values.type(), offsets[groups]).array();
        Binning binning = new Binning("key", groups, false, keys, values);
        binning.bySpan(spans, span -> placer(tables[span], spans.blockLength(), result));
        binning.noteBySpan("counts the keys, and then places the values as they come", spans);
        return new Groups(result, offsets);
    }

    private static Groups byRegion(Binning binning, int groups, Type type) {
        Regions regions = binning.regions();
        int[] table = new int[groups];
        binning.byRegion(regions, (_, _) -> counter(table));
        int[] offsets = CountingPartition.toCursors(table);
        Object result = Column.allocate(type, offsets[groups]).array();
        binning.byRegion(regions, (_, _) -> placer(table, Parallel.BLOCK, result));
        binning.noteByRegion("counts the keys, and then places the values");
        return new Groups(result, offsets);
    }

    /** Each group is a region. */
    private static Groups joined(Regions regions, Type type) {
        int[] cursors = regions.lengths();
        int[] offsets = CountingPartition.toCursors(cursors);
        Column result = Column.allocate(type, offsets[cursors.length]);
        regions.forEach(false, (group, _) -> (columns, from, count, _) -> {
            columns[0].copy(from, count, result, cursors[group]);
            cursors[group] += count;
        });
        return new Groups(result.array(), offsets);
    }

    private static Binning.Sink counter(int[] counts) {
        return (keys, first, _, _, count) -> CountingPartition.count(keys, first, count, 0, counts);
    }

    private static Binning.Sink placer(int[] cursors, int blockLength, Object result) {
        int[] places = new int[blockLength];
        return (keys, first, values, from, count) -> {
            CountingPartition.advance(keys, first, count, 0, cursors, places);
            values.place(from, places, 0, count, result);
        };
    }
}
