package dev.parray.fusion.bulk;

/**
 * Positions cut into runs of equal width, each of which one thread goes through in order.
 *
 * @param length the number of positions
 * @param width a multiple of {@link Parallel#BLOCK}
 */
public record Spans(long length, long width) {
    /** What to do with one block. */
    public interface BlockBody {
        void accept(int from, int count);
    }

    /** At most {@code most} spans, none but the last shorter than {@code shortest}. */
    public static Spans of(long length, long shortest, int most) {
        if (isShort(length)) {
            return new Spans(length, 2 * Parallel.SHORTEST_SPAN);
        }
        int fitting = Math.clamp(length / Math.max(shortest, Parallel.SHORTEST_SPAN), 1, most);
        // A few spans divide best among the usual numbers of threads if they are a power of two.
        long count = fitting == most ? most : Integer.highestOneBit(fitting);
        long blocks = Math.ceilDiv(Math.ceilDiv(length, count), Parallel.BLOCK);
        return new Spans(length, Math.clamp(blocks, 1, Long.MAX_VALUE / Parallel.BLOCK) * Parallel.BLOCK);
    }

    /** Spans to suit the current gang. A short length is spared the look-up of that. */
    public static Spans balanced(long length, long shortest) {
        return of(length, shortest, isShort(length) ? 1 : Parallel.balancedSpans());
    }

    /** One span for each thread, for work in which every span has a costly start. */
    public static Spans perThread(long length, long shortest) {
        return of(length, shortest, isShort(length) ? 1 : Parallel.threads());
    }

    /** Whether this many positions are too few for two spans. */
    public static boolean isShort(long length) {
        return length < 2 * Parallel.SHORTEST_SPAN;
    }

    /** At least one, even for no positions. */
    public int count() {
        return length <= width ? 1 : (int) Math.ceilDiv(length, width);
    }

    /** The length of the longest block. */
    public int blockLength() {
        return (int) Math.min(length, Parallel.BLOCK);
    }

    /** Goes through one span of a Java array. */
    public void forEachBlock(int span, BlockBody body) {
        long end = Math.min(length, (span + 1) * width);
        for (long from = span * width; from < end; from += Parallel.BLOCK) {
            if (from > 0) {
                Parallel.checkCancelled();
            }
            body.accept((int) from, (int) Math.min(Parallel.BLOCK, end - from));
        }
    }

    /** Goes through all spans of a Java array, in parallel. */
    public void forEachBlock(boolean callsUser, BlockBody body) {
        Parallel.run(count(), callsUser, span -> forEachBlock(span, body));
    }
}
