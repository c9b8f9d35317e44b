package dev.parray.fusion.exec;

import dev.parray.fusion.expr.Birthplace;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Trait;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.pass.Purity;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The lazy arrays that one terminal operation's functions read. They are kept here, by identity, so that the pipelines
 * inside those functions do not compute them again for every element.
 *
 * <p>An array that a function captures directly is found before the pass, and stored then if much of it may be read. One
 * that it reaches in any other way, as through a field, is noticed when an inner pipeline meets an array that is older
 * than the operation.
 */
public final class Captured {
    /** An array with up to this many elements for each position of a pass is stored before it. */
    private static final int MOST_ELEMENTS_PER_POSITION = 64;

    private final @Nullable Captured enclosing;
    final Birthplace birthplace;
    private volatile @Nullable Map<Node, KeptArray> kept;

    /** The inputs of a sort or the like, which it is about to evaluate for itself. */
    private @Nullable Set<Node> ownInputs;

    /** The elements that are kept of arrays which no search has found. Guarded by this. */
    private long unforeseenElements;

    public Captured(@Nullable Captured enclosing) {
        this.enclosing = enclosing;
        this.birthplace = new Birthplace(enclosing == null ? null : enclosing.birthplace);
    }

    void noteOwnInputs(Node... inputs) {
        ownInputs = ConcurrentHashMap.newKeySet();
        Collections.addAll(ownInputs, inputs);
    }

    /** Whether nothing is kept, and no operation lies around this one. */
    boolean isAlone() {
        return enclosing == null && kept == null;
    }

    /** What this operation or one around it keeps of an array. */
    @Nullable
    KeptArray find(Node array) {
        for (Captured level = this; level != null; level = level.enclosing) {
            Map<Node, KeptArray> arrays = level.kept;
            KeptArray found = arrays == null ? null : arrays.get(array);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    /**
     * The outermost operation that an array is older than, or null if there is none.
     *
     * @param isOwn whether this is the operation that asks, whose own inputs are of course older than it
     */
    @Nullable
    Captured keeperOf(Node array, boolean isOwn) {
        Captured keeper = null;
        for (Captured level = isOwn ? enclosing : this;
                level != null && !level.birthplace.hasMade(array);
                level = level.enclosing) {
            keeper = level;
        }
        return keeper;
    }

    /** Starts to keep an array that an inner pipeline has met. Null if it is better computed again. */
    @Nullable
    KeptArray adopt(Node array) {
        boolean isOwnInput = ownInputs != null && ownInputs.remove(array);
        return isOwnInput || isFreeToRead(array) || !reserve(KeptArray.OVERHEAD) ? null : keep(array, false);
    }

    /** Whether there is room for more elements of arrays that no search has found. They get a quarter of the heap. */
    synchronized boolean reserve(long elements) {
        boolean fits = elements <= Runtime.getRuntime().maxMemory() / (4 * Long.BYTES) - unforeseenElements;
        unforeseenElements += fits ? elements : 0;
        return fits;
    }

    /** Lets the stored form of an array find what is kept of it, too. */
    void keepAs(Node stored, KeptArray array) {
        arrays().putIfAbsent(stored, array);
    }

    /** Keeps the arrays that the functions under {@code root} capture, and those that they share with anything else. */
    void keepCapturesOf(Node root, Evaluation evaluation) {
        for (Node array : CaptureSearch.find(root, this)) {
            KeptArray known = find(array);
            if (known == null && (array.extent() > Storage.MAX_ARRAY_LENGTH || isFreeToRead(array))) {
                continue;
            }
            KeptArray found = known != null
                    ? known
                    : Objects.requireNonNullElse(keeperOf(array, true), this).keep(array, true);
            boolean mayReadMuch = root.extent() == Node.UNKNOWN
                    || array.extent() <= Reductions.BLOCK
                    || array.extent() / MOST_ELEMENTS_PER_POSITION <= root.extent();
            if (array.extent() <= Storage.MAX_ARRAY_LENGTH && (mayReadMuch || !found.isPaged())) {
                found.storeWhole(evaluation);
            } else {
                evaluation.notePaged();
            }
        }
    }

    private static boolean isFreeToRead(Node array) {
        return !array.shape().has(Trait.SPARSE) && Purity.holds(array);
    }

    private KeptArray keep(Node array, boolean foreseen) {
        KeptArray fresh = new KeptArray(array, this, foreseen);
        return Objects.requireNonNullElse(arrays().putIfAbsent(array, fresh), fresh);
    }

    private synchronized Map<Node, KeptArray> arrays() {
        Map<Node, KeptArray> arrays = kept;
        if (arrays == null) {
            arrays = new ConcurrentHashMap<>();
            kept = arrays;
        }
        return arrays;
    }
}
