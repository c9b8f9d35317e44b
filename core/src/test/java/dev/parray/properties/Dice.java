package dev.parray.properties;

import dev.parray.oracle.Bracketing;
import dev.parray.oracle.Kind;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded choices of lengths, values and functions. */
final class Dice {
    /** Around every vector width, the short sum, one to five blocks, and enough blocks to share among seven threads. */
    static final List<Integer> LENGTHS = IntStream.concat(
                    IntStream.of(0, 1, 2, 5, 47, 100, 1000, 6000, 9 * Bracketing.BLOCK + 77),
                    IntStream.of(4, 8, 16, 32, 64, 128, 256, 1024, 4096, 4096 + 16, 2 * 4096, 3 * 4096, 5 * 4096)
                            .flatMap(edge -> IntStream.of(edge - 1, edge, edge + 1)))
            .distinct()
            .sorted()
            .boxed()
            .toList();

    private static final List<Number> INTEGER_EDGES = List.of(
            0,
            1,
            -1,
            Integer.MAX_VALUE,
            Integer.MIN_VALUE,
            4294967298L,
            (1L << 53) + 1,
            Long.MAX_VALUE,
            Long.MIN_VALUE);
    private static final List<Number> FLOATING_EDGES = List.of(
            0.0,
            -0.0,
            Double.NaN,
            Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY,
            Double.MIN_VALUE,
            Float.MIN_VALUE,
            Double.MAX_VALUE,
            -Float.MAX_VALUE,
            3e9,
            -1e19,
            0.5);

    private final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    long seed() {
        return random.nextLong();
    }

    boolean oneIn(int chances) {
        return below(chances) == 0;
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    Lambda pick(List<Lambda> catalogue, Kind input) {
        return pick(catalogue.stream().filter(lambda -> lambda.input() == input).toList());
    }

    List<Integer> keys(int length, int bound) {
        return random.ints(length, 0, bound).boxed().toList();
    }

    /** Values of one style: few and small, of all magnitudes, or those with edge values among them. */
    List<Object> values(Kind kind, int length) {
        return switch (below(6)) {
            case 0 -> keys(length, 7).stream().map(key -> kind.cast(key - 3)).toList();
            case 1 -> withEdges(kind, length, 3);
            case 2 -> withEdges(kind, length, length / 2 + 1);
            default -> ordinaryValues(kind, length);
        };
    }

    /** Finite values whose floating sum shows the order of its additions, and whose integer sum fits. */
    List<Object> ordinaryValues(Kind kind, int length) {
        return Stream.generate(() -> ordinary(kind)).limit(length).toList();
    }

    Object ordinary(Kind kind) {
        return kind.cast(Math.scalb(random.nextDouble(-1, 1), below(31)));
    }

    private List<Object> withEdges(Kind kind, int length, int rarity) {
        List<Number> edges = kind.isFloating() ? FLOATING_EDGES : INTEGER_EDGES;
        return Stream.generate(() -> oneIn(rarity) ? kind.cast(pick(edges)) : ordinary(kind))
                .limit(length)
                .toList();
    }
}
