package dev.parray.fusion.keys;

import dev.parray.fusion.bulk.Column;

/** Counts keys. An increment waits for the last one of its bin, so keys of few bins are dealt round four tables. */
final class Tally implements Binning.Sink {
    private static final int MOST_DEALT_BINS = 128;
    private static final int KEYS_PER_DEALT_BIN = 32;

    /** The table that this was given, and three of its own if it deals. */
    private final long[][] tables;

    /** Counts into {@code table}, and into tables of its own if that pays for this many keys. */
    Tally(long[] table, long keys) {
        int bins = table.length;
        this.tables = bins <= MOST_DEALT_BINS && keys >= (long) KEYS_PER_DEALT_BIN * bins
                ? new long[][] {table, new long[bins], new long[bins], new long[bins]}
                : new long[][] {table};
    }

    @Override
    public void accept(int[] keys, int first, Column values, int from, int count) {
        long[] counts = tables[0];
        int end = first + count;
        for (int i = tables.length == 1 ? first : deal(keys, first, end); i < end; i++) {
            counts[keys[i]]++;
        }
    }

    /** Returns the index of the first key that is left over. */
    private int deal(int[] keys, int from, int to) {
        long[] first = tables[0];
        long[] second = tables[1];
        long[] third = tables[2];
        long[] fourth = tables[3];
        int i = from;
        for (; i < to - 3; i += 4) {
            first[keys[i]]++;
            second[keys[i + 1]]++;
            third[keys[i + 2]]++;
            fourth[keys[i + 3]]++;
        }
        return i;
    }

    @Override
    public void acceptRun(int[] keys, int first, Column values, int from, int count) {
        tables[0][keys[first]] += count;
    }

    /** Adds the counts of some bins to {@code totals}, which may be the table that this was given. */
    @SuppressWarnings("ReferenceEquality") // Aliasing is a matter of identity.
    void addTo(long[] totals, int from, int count) {
        for (long[] counts : tables) {
            for (int bin = from; counts != totals && bin < from + count; bin++) {
                totals[bin] += counts[bin];
            }
        }
    }
}
