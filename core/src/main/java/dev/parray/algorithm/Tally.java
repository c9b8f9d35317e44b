package dev.parray.algorithm;

/**
 * Counts keys. An increment waits for the last one of its bin, so keys of few bins are dealt round four tables, which
 * are otherwise one and the same.
 */
final class Tally implements Binning.Sink {
    /** Four tables of this many bins still fit the first-level cache. */
    private static final int MOST_DEALT_BINS = 512;

    private static final int KEYS_PER_DEALT_BIN = 32;

    private final long[] first;
    private final long[] second;
    private final long[] third;
    private final long[] fourth;
    private final boolean deals;

    /** Counts into {@code table}, and into tables of its own if that pays for this many keys. */
    Tally(long[] table, long keys) {
        int bins = table.length;
        this.deals = bins <= MOST_DEALT_BINS && keys >= (long) KEYS_PER_DEALT_BIN * bins;
        this.first = table;
        this.second = deals ? new long[bins] : table;
        this.third = deals ? new long[bins] : table;
        this.fourth = deals ? new long[bins] : table;
    }

    @Override
    public void accept(int[] keys, int start, Column values, int from, int count) {
        long[] zero = first;
        long[] one = second;
        long[] two = third;
        long[] three = fourth;
        int end = start + count;
        int i = start;
        for (; i < end - 3; i += 4) {
            zero[keys[i]]++;
            one[keys[i + 1]]++;
            two[keys[i + 2]]++;
            three[keys[i + 3]]++;
        }
        for (; i < end; i++) {
            zero[keys[i]]++;
        }
    }

    @Override
    public void acceptRun(int[] keys, int start, Column values, int from, int count) {
        first[keys[start]] += count;
    }

    /** Adds the counts of some bins to {@code totals}, which may be the table that this was given. */
    @SuppressWarnings("ReferenceEquality") // Aliasing is a matter of identity.
    void addTo(long[] totals, int from, int count) {
        for (int bin = from; first != totals && bin < from + count; bin++) {
            totals[bin] += first[bin];
        }
        for (int bin = from; deals && bin < from + count; bin++) {
            totals[bin] += second[bin] + third[bin] + fourth[bin];
        }
    }
}
