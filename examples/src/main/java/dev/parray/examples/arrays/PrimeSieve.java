package dev.parray.examples.arrays;

import dev.parray.PArray;
import dev.parray.PIntArray;

/** The sieve of Eratosthenes, a cache-sized segment at a time. It takes a byte of memory for each number. */
public final class PrimeSieve {
    private static final int SEGMENT = 1 << 17;

    private PrimeSieve() {}

    /** The primes below {@code limit}, in order. They are sieved now, and picked out lazily. */
    public static PIntArray below(int limit) {
        if (limit <= 2) {
            return PArray.indices(0);
        }
        PIntArray factors = below((int) Math.sqrt(limit - 1) + 1).materialize();
        byte[] composite = new byte[limit];
        PArray.indices(0, limit, SEGMENT).forEach(from -> {
            int to = from + Math.min(SEGMENT, limit - from);
            factors.flatMap(factor -> multiples(factor, from, to)).forEach(multiple -> composite[multiple] = 1);
        });
        return PArray.indices(2, limit).filter(number -> composite[number] == 0);
    }

    /** Those below the square have a smaller factor too. */
    private static PIntArray multiples(int factor, int from, int to) {
        return PArray.indices(Math.max(factor, Math.ceilDiv(from, factor)) * factor, to, factor);
    }
}
