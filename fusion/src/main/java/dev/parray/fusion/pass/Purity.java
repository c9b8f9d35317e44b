package dev.parray.fusion.pass;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Trait;
import dev.parray.fusion.jit.ir.Cpu;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Says which arrays are <em>replayable</em>: their bytecode proves their functions free of effects, with no loop and no
 * costly call, so computing an element again is cheaper than storing it, and nobody can tell.
 */
public final class Purity {
    private static final int MAX_PATHS = 24;

    /** Above the size of any pipeline in a loop nest, and yet a bound on the work that is repeated. */
    private static final int MAX_PURE_PATHS = 128;

    /** The latest proof for {@link #isPure}, and the plan that it is of. */
    private volatile Map.@Nullable Entry<CachedPlan, LiftedPass> latest;

    /** Null where the shape is not replayable. */
    private final @Nullable LiftedPass proof;

    /** The plan by whose slots the proof finds its functions. */
    private final @Nullable CachedPlan plan;

    private Purity(@Nullable LiftedPass proof, @Nullable CachedPlan plan) {
        this.plan = plan;
        this.proof = proof;
    }

    /** Whether this array is replayable, with the objects that its functions capture now. */
    public static boolean holds(Node array) {
        if (!array.shape().has(Trait.WORKS)) {
            return !array.shape().isLongAppend();
        }
        LiftedPass proof = purityOf(array).proof;
        if (proof == null || !proof.isGuarded()) {
            return proof != null;
        }
        CachedPlan.Bound bound = CachedPlan.of(Reductions.of(Kind.COUNT, array));
        return bound.plan().equals(purityOf(array).plan)
                && proof.fits(bound.pass().newFrame(bound.nodes()));
    }

    /**
     * Whether an array that is not flattened fuses into one loop whose functions have no effects, however costly they
     * are. The answer depends on this array alone, and not on the others of its shape that came first.
     */
    public static boolean isPure(Node array) {
        if (!array.shape().has(Trait.WORKS)) {
            return true;
        }
        CachedPlan.Bound bound = CachedPlan.of(Reductions.of(Kind.COUNT, array));
        if (array.shape().paths() > MAX_PURE_PATHS || !bound.plan().barriers().areOptional()) {
            return false;
        }
        for (Node node : bound.nodes()) {
            if (node.kind() == Kind.APPEND && !(isPurePiece(node.first()) && isPurePiece(node.second()))) {
                return false;
            }
        }
        Frame frame = bound.pass().newFrame(bound.nodes());
        Purity purity = purityOf(array);
        Map.Entry<CachedPlan, LiftedPass> known = purity.latest;
        if (known != null
                && known.getKey().equals(bound.plan())
                && known.getValue().fits(frame)) {
            return true;
        }
        LiftedPass proof = PassLifter.lift(frame, false, false, Cpu.SCALAR);
        if (proof.isPureButForPieces()) {
            purity.latest = Map.entry(bound.plan(), proof);
        }
        return proof.isPureButForPieces();
    }

    /** The pieces of an append inside another are in the same plan, and are looked at there. */
    private static boolean isPurePiece(Node piece) {
        return piece.kind() == Kind.APPEND || isPure(piece);
    }

    /** Whether every array of this one's shape is replayable. */
    static boolean holdsForShape(Node array) {
        if (!array.shape().has(Trait.WORKS)) {
            return true;
        }
        LiftedPass proof = purityOf(array).proof;
        return proof != null && !proof.isGuarded();
    }

    private static Purity purityOf(Node array) {
        if (array.shape().purity() instanceof Purity known) {
            return known;
        }
        LiftedPass proof = null;
        CachedPlan plan = null;
        if (array.shape().paths() <= MAX_PATHS && !array.shape().has(Trait.FLATTENED)) {
            CachedPlan.Bound bound = CachedPlan.of(Reductions.of(Kind.COUNT, array));
            if (!bound.plan().barriers().exist() && !bound.pass().scans()) {
                plan = bound.plan();
                try {
                    proof = PassLifter.lift(bound.pass().newFrame(bound.nodes()), false, false, Cpu.SCALAR);
                } catch (VirtualMachineError mayPass) {
                    return new Purity(null, null);
                }
            }
        }
        Purity purity = new Purity(proof != null && proof.isCheap() ? proof : null, plan);
        array.shape().keepPurity(purity);
        return purity;
    }
}
