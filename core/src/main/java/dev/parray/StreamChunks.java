package dev.parray;

import dev.parray.fusion.exec.Terminals;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.expr.Trait;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Evaluates an array for a stream, in pieces where that is possible, so that it need not fit in memory. */
final class StreamChunks {
    private static final int LENGTH = 1 << 16;

    private StreamChunks() {}

    /** Java arrays that hold the elements in order. */
    static Stream<Object> of(Node array) {
        if (array.length() <= LENGTH || array.shape().has(Trait.STREAMS | Trait.CAPTURES_LAZY)) {
            return Stream.of(Terminals.toArray(array));
        }
        Node source = readsEachElementOnce(array) ? array : Terminals.settle(array);
        long length = source.length();
        return LongStream.range(0, Math.ceilDiv(length, LENGTH)).mapToObj(piece -> {
            long from = piece * LENGTH;
            return Terminals.toArray(Nodes.slice(source, from, from + Math.min(LENGTH, length - from)));
        });
    }

    /** Whether all functions lie on one chain, so that no two pieces can need the same call. */
    private static boolean readsEachElementOnce(Node array) {
        Node step = array;
        while (step.shape().has(Trait.WORKS)) {
            Node second = step.input(1);
            if (second == null || !second.shape().has(Trait.WORKS)) {
                step = step.first();
            } else if (step.kind() != Kind.GATHER && !step.first().shape().has(Trait.WORKS)) {
                step = second;
            } else {
                return false;
            }
        }
        return true;
    }
}
