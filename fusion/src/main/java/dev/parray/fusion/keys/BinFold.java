package dev.parray.fusion.keys;

import dev.parray.fusion.bulk.Column;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.keys.BinKernel.Form;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Combines values into a table with a user's operator, on one thread.
 *
 * <p>Floats that were added in one long run would lose most of their digits. So a bin of floats is folded in runs of
 * {@link #RUN} values, whose totals are joined as a tree. Its count says where in a run it is. The operator has no
 * identity, so an empty bin is simply one whose next value starts a run.
 */
final class BinFold implements Binning.Sink, BinKernel.Table {
    /** A count is a byte, which wraps round after this many. */
    private static final int RUN = 256;

    private static final byte[] NO_COUNTS = {};

    private final BinKernel kernel;
    private final Object operator;
    private final Column table;
    private final byte[] counts;

    /** 1 if runs are counted. If 0, a count is 0 for an empty bin and 1 for any other. */
    private final int step;

    private final Map<Integer, RunTree> earlierRuns = new HashMap<>();

    /** Which bins hold a value, or null once all do. */
    private boolean @Nullable [] used;

    private int unusedCount;
    private int[] keys = {};
    private Object values = keys;

    private BinFold(BinKernel kernel, Object operator, Column table, byte[] counts, int step, boolean isEmpty) {
        this.kernel = kernel;
        this.operator = operator;
        this.table = table;
        this.counts = counts;
        this.step = step;
        this.used = isEmpty ? new boolean[table.length()] : null;
        this.unusedCount = isEmpty ? table.length() : 0;
    }

    /** Goes on from the values in a table, from left to right. */
    static BinFold plain(BinKernel kernel, Object operator, Column table) {
        return new BinFold(kernel, operator, table, NO_COUNTS, 0, false);
    }

    /** Goes on from the values in a table, in runs. Folds of different bins may share the counts, which start at 0. */
    static BinFold inRuns(BinKernel kernel, Object operator, Column table, byte[] counts) {
        return new BinFold(kernel, operator, table, counts, 1, false);
    }

    /** Fills a table whose bins are all empty; in runs if they are floats. */
    static BinFold fromEmpty(BinKernel kernel, Object operator, Column table) {
        int step = table.type() == Type.FLOAT ? 1 : 0;
        byte[] counts = new byte[table.length()];
        Arrays.fill(counts, (byte) -step);
        return new BinFold(kernel, operator, table, counts, step, true);
    }

    @Override
    public void accept(int[] blockKeys, int first, Column block, int from, int count) {
        run(step == 0 && used == null ? Form.PLAIN : Form.COUNTED, blockKeys, first, block, from, count);
    }

    @Override
    public void acceptRun(int[] blockKeys, int first, Column block, int from, int count) {
        int bin = blockKeys[first];
        for (int done = 0; done < count; ) {
            accept(blockKeys, first + done, block, from + done, 1);
            done++;
            int rest = step == 0 ? count - done : Math.min(count - done, RUN - 1 - Byte.toUnsignedInt(counts[bin]));
            run(Form.RUN, blockKeys, first + done, block, from + done, rest);
            if (step != 0) {
                counts[bin] = (byte) (counts[bin] + rest);
            }
            done += rest;
        }
    }

    private void run(Form form, int[] blockKeys, int first, Column block, int from, int count) {
        if (count > 0) {
            keys = blockKeys;
            values = block.array();
            kernel.run(form, this, block.start() + from - first, first, first + count);
        }
    }

    /** Joins each bin's earlier runs to its last. */
    @Override
    public void finish() {
        for (Map.Entry<Integer, RunTree> bin : earlierRuns.entrySet()) {
            float[] totals = (float[]) table.array();
            totals[bin.getKey()] = bin.getValue().endingWith(totals[bin.getKey()]);
        }
    }

    /** Lists the bins of a range that hold a value, and those values. Returns how many there are. */
    int listUsed(int from, int count, int[] bins, Column totals) {
        int listed = 0;
        for (int bin = from; bin < from + count; bin++) {
            bins[listed] = bin;
            listed += used == null || used[bin] ? 1 : 0;
        }
        table.pick(0, bins, 0, totals.slice(0, listed));
        return listed;
    }

    @Override
    public void restart(int bin) {
        if (used == null || used[bin]) {
            earlierRuns.computeIfAbsent(bin, _ -> new RunTree()).add(((float[]) table.array())[bin]);
            return;
        }
        used[bin] = true;
        counts[bin] = (byte) (1 - step);
        if (--unusedCount == 0) {
            used = null;
        }
    }

    @Override
    public Object operator() {
        return operator;
    }

    @Override
    public Object totals() {
        return table.array();
    }

    @Override
    public int[] keys() {
        return keys;
    }

    @Override
    public Object values() {
        return values;
    }

    @Override
    public byte[] counts() {
        return counts;
    }

    @Override
    public int step() {
        return step;
    }

    /** The totals of one bin's finished runs, joined like the carries of a binary counter. */
    private final class RunTree {
        private float[] subtrees = new float[2];
        private int size;
        private long runs;

        void add(float run) {
            float total = run;
            for (long carries = runs++; (carries & 1) == 1; carries >>= 1) {
                total = kernel.signature().combineFloats(operator, subtrees[--size], total);
            }
            subtrees = size == subtrees.length ? Arrays.copyOf(subtrees, 2 * size) : subtrees;
            subtrees[size++] = total;
        }

        float endingWith(float lastRun) {
            float total = lastRun;
            for (int i = size - 1; i >= 0; i--) {
                total = kernel.signature().combineFloats(operator, subtrees[i], total);
            }
            return total;
        }
    }
}
