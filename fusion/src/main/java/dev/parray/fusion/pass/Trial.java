package dev.parray.fusion.pass;

import dev.parray.fusion.policy.Clock;

/**
 * Warms the lifted kernels on a small share of real work, and times them against the plain ones on neighbouring slices.
 * Vector API code is many times slower than a scalar loop until C2 has compiled it, and some never gets faster. One
 * thread at a time uses a trial.
 */
final class Trial {
    enum Verdict {
        OPEN,
        FASTER,
        SLOWER
    }

    /** Slices are kept about this short, because the JIT counts calls before it compiles. */
    private static final long SLICE_NANOS = 12_000;
    /** The number of slices after which C2 has been asked to compile, and more warming does no good. */
    private static final int WARM_SLICES = 2_000;

    private static final int PRODS_PER_SLICE = 11;
    /** The lifted kernels may take this fraction of the plain ones' time while warming, and then a smaller one. */
    private static final int WARMING_SHARE = 2;

    private static final int WAITING_SHARE = 16;
    /** What a range that is too short to time is taken to cost, beside its elements. */
    private static final int SHORT_RANGE_NANOS = 50;

    private static final int LEAD_TO_WIN = 12;
    private static final int SLICES_TO_LOSE = 200;
    /** How long a compilation may stay in the JIT's queue. */
    private static final long PATIENCE_NANOS = 5_000_000_000L;

    private static final int FIRST_CHECK = 512;
    private static final int CHECKED_SLICES = 16;
    private static final int SLICES_PER_LATE_CHECK = 64;

    private final Program plain;
    private final Program lifted;
    private final int width;
    private final Clock clock;
    private int slice;
    private int slices;
    private int lead;
    private int longestRange;
    private long plainNanos;
    private long liftedNanos;
    private long warmSince;

    Trial(Program plain, LiftedPass lifted, Clock clock) {
        this.clock = clock;
        this.plain = plain;
        this.lifted = lifted.program();
        this.width = lifted.width();
        this.slice = 4 * width;
    }

    /** The shortest range that has room for a slice of each kind. */
    static int shortestRange(int width) {
        return width == 1 ? 2 : 4 * width;
    }

    int longestRange() {
        return longestRange;
    }

    Verdict run(Frame frame, long base, int from, int to) {
        int start = (from + width - 1) & -width;
        boolean checks = slices < CHECKED_SLICES || slices % SLICES_PER_LATE_CHECK == 0;
        int wanted = slices == 0 ? FIRST_CHECK : checks ? 4 * width : slice;
        int length = Math.min(wanted, (to - start) / 2) & -width;
        if (liftedNanos * (slices < WARM_SLICES ? WARMING_SHARE : WAITING_SHARE) > plainNanos) {
            if (to - from < Tiers.SHORTEST_TIMED) {
                plain.run(frame, base, from, to, false);
                plainNanos += SHORT_RANGE_NANOS + (long) (frame.pass.nanosPerElement() * (to - from));
            } else {
                plainNanos += time(plain, frame, base, from, to, false);
            }
            return Verdict.OPEN;
        }
        plainNanos += time(plain, frame, base, from, start, false);
        long mine = time(lifted, frame, base, start, start + length, checks);
        if (slices < WARM_SLICES && length > 0 && !frame.pass.isDecided(frame)) {
            long began = clock.now();
            lifted.prod(frame, start + length, PRODS_PER_SLICE);
            liftedNanos += clock.now() - began;
        }
        long theirs = time(plain, frame, base, start + length, start + 2 * length, false);
        plainNanos += theirs + time(plain, frame, base, start + 2 * length, to, false);
        if (frame.unverified) {
            frame.unverified = false;
            return Verdict.OPEN;
        }
        // The first slice also loads classes, which says nothing about the next.
        liftedNanos += slices++ == 0 ? 0 : mine;
        if (slices == WARM_SLICES) {
            warmSince = clock.now();
            liftedNanos = 0;
            plainNanos = 0;
        }
        if (checks || frame.pass.isDecided(frame)) {
            return Verdict.OPEN;
        }
        longestRange = Math.max(longestRange, to - from);
        slice = Math.clamp(length * SLICE_NANOS / Math.max(mine, 1), 2 * width, 2 * Math.max(length, width));
        lead = mine <= theirs ? lead + 1 : Math.max(0, lead - 1);
        if (lead >= LEAD_TO_WIN) {
            return Verdict.FASTER;
        }
        boolean lost = slices > WARM_SLICES + SLICES_TO_LOSE && clock.now() - warmSince > PATIENCE_NANOS;
        return lost ? Verdict.SLOWER : Verdict.OPEN;
    }

    private long time(Program program, Frame frame, long base, int from, int to, boolean checks) {
        if (from == to || frame.pass.isDecided(frame)) {
            return 0;
        }
        long start = clock.now() - frame.waitedNanos;
        program.run(frame, base, from, to, checks);
        return clock.now() - frame.waitedNanos - start;
    }
}
