package dev.parray.fusion.exec;

import static dev.parray.fusion.expr.Reductions.BLOCK;

import dev.parray.fusion.reduce.Pieces;

/**
 * Packs the first elements of a filtered or flattened array. The pass runs in parts that double in length until enough
 * are found, so it covers at most about twice the positions that they need. A failure after them is discarded.
 */
final class FirstElements {
    private static final long SHORTEST_PART = 64;

    private FirstElements() {}

    /** At least {@code count} elements, or all if there are fewer, from a run that packs them. */
    static Pieces pack(PassRun run, long count) {
        long extent = run.extent;
        long first = firstPart(run, count);
        Pieces found = Pieces.NONE;
        for (long from = 0, to; from < extent && found.length() < count; from = to) {
            to = from + Math.min(Math.max(from, first), extent - from);
            try {
                found = Pieces.in(run.part(from, to));
            } catch (VirtualMachineError mayHaveLostARange) {
                throw mayHaveLostARange;
            } catch (Throwable failure) {
                run.rethrowIfCancelled(failure);
                found = run.failedAt() <= to ? Pieces.in(run.totalSoFar()) : found;
                if (found.length() < count) {
                    throw failure;
                }
            }
        }
        return found;
    }

    /** One row may hold all that is needed, and a scan cannot stop inside a block and go on later. */
    private static long firstPart(PassRun run, long count) {
        long shortest = run.pass.scans() ? BLOCK : 1;
        return run.pass.sink(0).packsRows()
                ? shortest
                : Math.max(shortest, Math.max(SHORTEST_PART, Long.highestOneBit(count)));
    }
}
