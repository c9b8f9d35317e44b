package dev.parray.fusion.keys;

import dev.parray.fusion.bulk.Parallel;

/**
 * A hash set of keys, with linear probing. It refuses keys once it has too many, or once they have collided too
 * often, so its work is linear on any input.
 */
final class KeyTable implements FirstOccurrences.KeySet {
    /** Odd, so the product stands for its key. The golden ratio spreads the keys of a progression evenly. */
    static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    /** The key whose product is 0, which marks a free slot. It is rare, as it takes the slow path. */
    static final long ORIGIN = 0x5851F42D4C957F2DL;

    private static final int MOST_SLOTS = 1 << 20;

    /** Every collision is a mispredicted branch, so the table stays sparse. */
    private static final int SLOTS_PER_KEY = 3;

    private static final int PROBES_PER_KEY = 4;

    private final int mostSlots;
    private long[] slots = {};
    private int size;
    private boolean hasOrigin;

    /** How many more collisions it will put up with. */
    private long patience = Parallel.BLOCK;

    /** A new key costs more than sorting one does, so the table takes only a fraction of those that may come. */
    KeyTable(long expectedKeys) {
        this.mostSlots = Math.clamp(Long.highestOneBit(expectedKeys), 4 * Parallel.BLOCK, MOST_SLOTS);
    }

    @Override
    public int addAll(long[] keys, int count, int[] fresh) {
        patience += (long) PROBES_PER_KEY * count;
        if (!reserve(SLOTS_PER_KEY * (size + count))) {
            return REFUSED;
        }
        long[] table = slots;
        int shift = Long.numberOfLeadingZeros(table.length - 1);
        int found = 0;
        for (int i = 0; i < count; i++) {
            long hash = (keys[i] - ORIGIN) * MULTIPLIER;
            int slot = (int) (hash >>> shift) & (table.length - 1);
            // One branch for two slots, since nearly every key that is there is in one of them.
            long home = table[slot] ^ hash;
            long next = table[(slot + 1) & (table.length - 1)] ^ hash;
            if (((home | -home) & (next | -next)) < 0 || hash == 0) {
                if (add(hash, slot)) {
                    fresh[found++] = i;
                }
                if (patience < 0) {
                    return REFUSED;
                }
            }
        }
        size += found;
        return found;
    }

    /** Returns whether the hash is new. */
    private boolean add(long hash, int home) {
        if (hash == 0) {
            boolean isNew = !hasOrigin;
            hasOrigin = true;
            return isNew;
        }
        long[] table = slots;
        int slot = home;
        while (table[slot] != 0) {
            if (table[slot] == hash) {
                return false;
            }
            slot = (slot + 1) & (table.length - 1);
            patience--;
        }
        table[slot] = hash;
        return true;
    }

    private boolean reserve(int wanted) {
        if (wanted <= slots.length || wanted > mostSlots) {
            return wanted <= slots.length;
        }
        long[] old = slots;
        slots = new long[Math.min(mostSlots, Math.max(4 * old.length, 2 * Integer.highestOneBit(wanted - 1)))];
        int shift = Long.numberOfLeadingZeros(slots.length - 1);
        for (int i = 0; i < old.length && patience >= 0; i++) {
            if (old[i] != 0) {
                add(old[i], (int) (old[i] >>> shift));
            }
        }
        return patience >= 0;
    }
}
