package dev.parray.fusion.expr;

import dev.parray.fusion.jit.ir.Type;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What a tree looks like with its lengths, arrays and captured values left out. Shapes are interned, so plans hang off
 * them and a repeated call finds its plan with no walk and no hashing. A shape refers to no class of the user's.
 *
 * <p>The table is bounded by emptying it: pipelines still in use then get new shapes and plans. The unsynchronised
 * fields are caches of immutable objects, where a lost update costs one more look-up.
 */
@SuppressWarnings({"ReferenceEquality", "EnumOrdinal"}) // The parts are interned, and every call looks one up by kind.
public final class Shape {
    private static final int MAX_SHAPES = 50_000;

    /** A shape holds all those below it, so the shapes of a longer chain are not kept. */
    private static final int MAX_DEPTH = 20_000;

    /** Each read of an append goes through its pieces, so with more nodes than this it is no longer free. */
    private static final int LONGEST_FREE_APPEND = 24;

    private static final int MANY = 1 << 20;
    private static final Map<Shape, Shape> TABLE = new ConcurrentHashMap<>();

    private final Kind kind;
    private final Type type;
    private final @Nullable Object variant;
    private final @Nullable Shape first;
    private final @Nullable Shape second;
    private final @Nullable Shape function;
    private final int traits;
    private final int paths;
    private final int depth;
    private final boolean lazy;
    private @Nullable Shape @Nullable [] recent;
    private boolean retired;
    private boolean selfContained;
    private @Nullable Object plans;
    private @Nullable Object purity;

    Shape(
            Kind kind,
            Type type,
            @Nullable Object variant,
            @Nullable Shape first,
            @Nullable Shape second,
            @Nullable Shape function) {
        this.kind = kind;
        this.type = type;
        this.variant = variant;
        this.first = first;
        this.second = second;
        this.function = function;
        this.traits = Trait.of(kind, traitsOf(first), traitsOf(second), traitsOf(function), function != null);
        this.paths = Math.min(MANY, 1 + (first == null ? 0 : first.paths) + (second == null ? 0 : second.paths));
        this.depth = 1 + Math.max(depthOf(first), Math.max(depthOf(second), depthOf(function)));
        this.lazy = !kind.isTerminal() && (has(Trait.WORKS | Trait.STREAMS) || isLongAppend());
    }

    static Shape of(
            Kind kind,
            Type type,
            @Nullable Object variant,
            Shape first,
            @Nullable Shape second,
            @Nullable Shape function) {
        Shape host = function == null ? first : function;
        @Nullable Shape[] recent = host.recent;
        Shape shape = recent == null ? null : recent[kind.ordinal()];
        if (shape != null
                && shape.first == first
                && shape.second == second
                && shape.variant == variant
                && shape.type == type
                && shape.function == function
                && !shape.retired) {
            return shape;
        }
        return host.intern(new Shape(kind, type, variant, first, second, function));
    }

    private Shape intern(Shape candidate) {
        if (!candidate.isInterned()) {
            return candidate;
        }
        if (TABLE.size() > MAX_SHAPES) {
            retireAll();
        }
        Shape known = TABLE.putIfAbsent(candidate, candidate);
        Shape shape = known == null ? candidate : known;
        @Nullable Shape[] cache = recent;
        if (cache == null) {
            cache = new Shape[Kind.COUNT_OF_KINDS];
            recent = cache;
        }
        cache[shape.kind.ordinal()] = shape;
        return shape;
    }

    private static void retireAll() {

        for (Iterator<Shape> shapes = TABLE.keySet().iterator(); shapes.hasNext(); ) {
            Shape shape = shapes.next();
            shapes.remove();
            shape.retired = true;
            shape.plans = null;
            shape.purity = null;
            @Nullable Shape[] cache = shape.recent;
            if (cache != null) {
                Arrays.fill(cache, null);
            }
        }
    }

    private static int depthOf(@Nullable Shape shape) {
        return shape == null ? 0 : shape.depth;
    }

    /** False for a shape that belongs to its nodes alone, and goes when they do. */
    public boolean isInterned() {
        return depth <= MAX_DEPTH;
    }

    private static int traitsOf(@Nullable Shape shape) {
        return shape == null ? 0 : shape.traits;
    }

    public Kind kind() {
        return kind;
    }

    public Type type() {
        return type;
    }

    /** The storage, signature or other constant that the kind needs. */
    public @Nullable Object variant() {
        return variant;
    }

    /** Whether this has any of the given {@link Trait}s. */
    public boolean has(int trait) {
        return (traits & trait) != 0;
    }

    /** The number of nodes, counting a shared one once per use; it saturates at about a million. */
    public int paths() {
        return paths;
    }

    /** Whether it is an array that takes work to read, which storing it would save. */
    public boolean isLazy() {
        return lazy;
    }

    public boolean isLongAppend() {
        return has(Trait.APPENDS) && paths > LONGEST_FREE_APPEND;
    }

    /** Whether its functions might run pipelines of their own. That is assumed until their code shows otherwise. */
    public boolean mayNest() {
        return has(Trait.WORKS) && !selfContained;
    }

    public void noteSelfContained() {
        selfContained = true;
    }

    /** What the planner keeps here. */
    public @Nullable Object plans() {
        return plans;
    }

    public void keepPlans(@Nullable Object plans) {
        this.plans = plans;
    }

    /** What is known of whether arrays of this shape may be computed twice. */
    public @Nullable Object purity() {
        return purity;
    }

    public void keepPurity(Object purity) {
        this.purity = purity;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Shape that
                && kind == that.kind
                && type == that.type
                && variant == that.variant
                && first == that.first
                && second == that.second
                && function == that.function;
    }

    @Override
    public int hashCode() {
        int hash = kind.ordinal() * 31 + System.identityHashCode(variant);
        hash = hash * 31 + System.identityHashCode(first);
        hash = hash * 31 + System.identityHashCode(second);
        return hash * 31 + System.identityHashCode(function);
    }
}
