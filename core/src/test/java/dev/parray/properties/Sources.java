package dev.parray.properties;

import dev.parray.oracle.Kind;
import dev.parray.oracle.Sequence;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Random flat arrays, from every factory whose values the oracle can know. */
final class Sources {
    private Sources() {}

    static Expression any(Dice dice, Kind kind, int length) {
        if (kind == Kind.OBJECT) {
            List<Object> values = dice.values(kind, length);
            return Expression.source(new Sequence(kind, values), "of", values);
        }
        return switch (dice.below(10)) {
            case 0 -> replicated(kind, length, dice.values(kind, 1).getFirst());
            case 1, 2 -> segment(kind, dice.values(kind, length), dice.oneIn(2));
            case 3, 4 -> kind.isFloating() ? stored(dice, kind, length) : range(dice, kind, length);
            case 5 -> kind == Kind.INT ? bytes(dice, length) : stored(dice, kind, length);
            default -> stored(dice, kind, length);
        };
    }

    /** Ints below a bound, stored or computed. */
    static Expression keys(Dice dice, int length, int bound) {
        return dice.oneIn(2)
                ? Expression.stored(Kind.INT, dice.keys(length, bound))
                : indices(length).then("map", Catalogue.hashBelow(bound));
    }

    static Expression indices(int length) {
        return Expression.source(Sequence.indices(0, length), "indices", length);
    }

    private static Expression stored(Dice dice, Kind kind, int length) {
        return Expression.stored(kind, dice.values(kind, length));
    }

    private static Expression replicated(Kind kind, int length, Object value) {
        return Expression.source(
                new Sequence(kind, Collections.nCopies(length, value)), "replicate", (long) length, value);
    }

    private static Expression segment(Kind kind, List<Object> values, boolean offHeap) {
        MemorySegment heap = (MemorySegment) Calls.call(MemorySegment.class, "ofArray", kind.toJavaArray(values));
        MemorySegment segment =
                offHeap ? Arena.ofAuto().allocate(heap.byteSize(), Long.BYTES).copyFrom(heap) : heap;
        return Expression.source(new Sequence(kind, values), "of" + kind.word() + "s", segment);
    }

    private static Expression bytes(Dice dice, int length) {
        List<Integer> values = dice.keys(length, 256);
        byte[] bytes = new byte[length];
        IntStream.range(0, length).forEach(i -> bytes[i] = values.get(i).byteValue());
        Object storage = dice.oneIn(2) ? bytes : MemorySegment.ofArray(bytes);
        return Expression.source(new Sequence(Kind.INT, values), "ofBytes", storage);
    }

    /** A range that starts near zero, or ends at the largest or smallest value of its type. */
    private static Expression range(Dice dice, Kind kind, int length) {
        long step = dice.pick(List.of(1, 1, 3, -1, -7));
        long limit = kind == Kind.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
        long to = dice.oneIn(4) ? (step > 0 ? limit : -limit - 1) : dice.below(100) - 50 + step * length;
        long from = to - step * length;
        List<Object> values = IntStream.range(0, length)
                .mapToObj(i -> kind.cast(from + i * step))
                .toList();
        return Expression.source(
                new Sequence(kind, values),
                kind == Kind.INT ? "indices" : "range",
                kind.cast(from),
                kind.cast(to),
                kind.cast(step));
    }
}
