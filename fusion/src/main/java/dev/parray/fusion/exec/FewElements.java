package dev.parray.fusion.exec;

import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Nodes;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Trait;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.lift.Signature;
import dev.parray.fusion.pass.CachedPlan;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntUnaryOperator;

/** Gathers from a long array that would have to be stored, by computing just the elements that are picked, once each. */
final class FewElements {
    /** An element on its own costs about as much as this many in a loop. */
    private static final int ELEMENTS_PER_INDEX = 256;

    private static final Signature TO_INT = new Signature(IntUnaryOperator.class, "applyAsInt", int.class, int.class);

    private interface Rank extends IntUnaryOperator, Serializable {}

    private FewElements() {}

    static boolean suit(Node source, Node indices) {
        return !source.shape().has(Trait.STREAMS)
                && !indices.shape().has(Trait.FLATTENED)
                && indices.extent() != Node.UNKNOWN
                && indices.extent() < source.length() / ELEMENTS_PER_INDEX;
    }

    static Node gather(Node source, Node indices, Evaluation evaluation) {
        long length = source.length();

        int[] picks = Arrays.stream((int[]) evaluation.store(indices).payload())
                .filter(index -> index >= 0 && index < length)
                .sorted()
                .distinct()
                .toArray();
        Node picked = evaluation.allocate(source.type(), picks.length);
        compute(source, picks, picked, evaluation);
        Rank rank = index -> Arrays.binarySearch(picks, (int) Objects.checkIndex(index, length));
        return Nodes.gather(picked, Nodes.map(indices, TO_INT, rank));
    }

    private static void compute(Node source, int[] picks, Node picked, Evaluation evaluation) {
        if (source.shape().has(Trait.APPENDS)) {
            // An append can only be read forwards.
            for (int i = 0; i < picks.length; i++) {
                Node element = Nodes.slice(source, picks[i], picks[i] + 1L);
                evaluation.run(CachedPlan.of(Reductions.write(element, picked.storage(), picked.payload(), i)));
            }
        } else {
            Node elements = Nodes.gather(source, Nodes.stored(Storage.INTS, picks, 0, picks.length));
            evaluation.run(CachedPlan.of(Reductions.write(elements, picked.storage(), picked.payload(), 0)));
        }
    }
}
