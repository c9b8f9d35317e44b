package dev.parray.fusion.kernel;

import dev.parray.fusion.tree.Kind;
import dev.parray.fusion.tree.Node;
import dev.parray.fusion.tree.Reductions;
import dev.parray.fusion.tree.Trait;
import org.jspecify.annotations.Nullable;

/**
 * Says which arrays are <em>replayable</em>: their bytecode proves their functions free of effects, with no loop and no
 * costly call, so computing an element again is cheaper than storing it, and nobody can tell.
 */
public final class Purity {
    private static final int MAX_PATHS = 24;

    /** Null where the shape is not replayable. */
    private final @Nullable Lifted proof;

    /** The plan by whose slots the proof finds its functions. */
    private final @Nullable Plan plan;

    private Purity(@Nullable Lifted proof, @Nullable Plan plan) {
        this.plan = plan;
        this.proof = proof;
    }

    /** Whether this array is replayable, with the objects that its functions capture now. */
    public static boolean holds(Node array) {
        if (!array.shape().has(Trait.WORKS)) {
            return true;
        }
        Lifted proof = purityOf(array).proof;
        if (proof == null || !proof.isGuarded()) {
            return proof != null;
        }
        Plan.Bound bound = Plan.of(Reductions.of(Kind.COUNT, array));
        return bound.plan().equals(purityOf(array).plan)
                && proof.fits(bound.pass().newFrame(bound.nodes()));
    }

    /** Whether every array of this one's shape is replayable. */
    static boolean holdsForShape(Node array) {
        if (!array.shape().has(Trait.WORKS)) {
            return true;
        }
        Lifted proof = purityOf(array).proof;
        return proof != null && !proof.isGuarded();
    }

    private static Purity purityOf(Node array) {
        if (array.shape().purity() instanceof Purity known) {
            return known;
        }
        Lifted proof = null;
        Plan plan = null;
        if (array.shape().paths() <= MAX_PATHS && !array.shape().has(Trait.FLATTENED)) {
            Plan.Bound bound = Plan.of(Reductions.of(Kind.COUNT, array));
            if (!bound.plan().barriers().exist() && !bound.pass().scans()) {
                plan = bound.plan();
                proof = Lifting.lift(bound.pass().newFrame(bound.nodes()), false, false, 0);
            }
        }
        Purity purity = new Purity(proof != null && proof.isCheap() ? proof : null, plan);
        array.shape().keepPurity(purity);
        return purity;
    }
}
