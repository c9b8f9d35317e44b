package dev.parray.fusion.exec;

import dev.parray.fusion.expr.Birthplace;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Trait;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Writes;
import dev.parray.fusion.pass.CachedPlan;
import dev.parray.fusion.pass.Purity;
import java.util.Arrays;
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
 * than the operation. It is kept only if the operation's functions write nothing, and so cannot change what it reads.
 */
public final class Captured {
    /** An array with up to this many elements for each position of a pass is stored before it. */
    private static final int MOST_ELEMENTS_PER_POSITION = 64;

    /** For the elements of arrays that no search has found: a quarter of the heap. */
    static final long ROOM = Runtime.getRuntime().maxMemory() / (4 * Long.BYTES);

    private final @Nullable Captured enclosing;
    private final @Nullable Node root;
    final Birthplace birthplace;
    private volatile @Nullable Boolean onlyReads;
    private volatile @Nullable Map<Node, KeptArray> kept;

    /** The inputs of a sort or the like, which it is about to evaluate for itself. */
    private @Nullable Set<Node> ownInputs;

    /** The elements that are kept of arrays which no search has found. Guarded by this. */
    private long unforeseenElements;

    /** {@code root} is null for a sort or the like, whose comparator or operator is taken to write nothing. */
    public Captured(@Nullable Captured enclosing, @Nullable Node root) {
        this.root = root;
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
     * Whether an array is older than the operation in whose functions a pipeline runs.
     *
     * @param isOwn whether this is the operation of that pipeline, whose own inputs are of course older than it
     */
    boolean isOlder(Node array, boolean isOwn) {
        Captured level = isOwn ? enclosing : this;
        return level != null && !level.birthplace.hasMade(array);
    }

    /** The outermost operation throughout which an array exists and keeps its elements, or null if there is none. */
    private @Nullable Captured keeperOf(Node array, boolean isOwn) {
        Captured keeper = null;
        for (Captured level = isOwn ? enclosing : this;
                level != null && !level.birthplace.hasMade(array) && level.onlyReads();
                level = level.enclosing) {
            keeper = level;
        }
        return keeper;
    }

    private boolean onlyReads() {
        Boolean known = onlyReads;
        if (known == null) {
            known = root == null
                    || Arrays.stream(CachedPlan.of(root.kind().isTerminal() ? root : Reductions.of(Kind.COUNT, root))
                                    .nodes())
                            .noneMatch(node -> node.hasFunction() && Writes.arePossibleIn(node.payload()));
            onlyReads = known;
        }
        return known;
    }

    /** Starts to keep an array that an inner pipeline has met. Null if it is to be computed again. */
    @Nullable
    KeptArray adopt(Node array, boolean isOwn) {
        // Objects may be of any size, so no budget could bound them.
        Captured keeper = array.type() == Type.OBJECT || !isOlder(array, isOwn) || isFreeToRead(array)
                ? null
                : keeperOf(array, isOwn);
        if (keeper == null || (keeper.ownInputs != null && keeper.ownInputs.remove(array))) {
            return null;
        }
        return keeper.reserve(KeptArray.OVERHEAD) ? keeper.keep(array, false) : null;
    }

    /** Whether there is room for more elements of arrays that no search has found.  */
    synchronized boolean reserve(long elements) {
        boolean fits = elements <= ROOM - unforeseenElements;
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
            KeptArray found = known != null ? known : keeperOfCapture(array).keep(array, true);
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

    /** An operation further out saves the work of later calls too, but holds the array for longer. */
    private Captured keeperOfCapture(Node array) {
        Captured outer = array.type() == Type.OBJECT || array.extent() == Node.UNKNOWN ? null : keeperOf(array, true);
        return outer != null && outer.reserve(array.extent()) ? outer : this;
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
