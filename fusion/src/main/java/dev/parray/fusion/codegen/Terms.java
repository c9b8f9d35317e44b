package dev.parray.fusion.codegen;

import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Shape;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Lifter;
import dev.parray.fusion.jit.lift.Refusal;
import dev.parray.fusion.jit.lift.Signature;
import dev.parray.fusion.jit.lift.Symbol;
import dev.parray.gang.work.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that a lifted lambda would build, as vertices whose arguments are IR values. Where building the real node
 * would throw, the code bails out; what would need a stored intermediate is refused.
 */
final class Terms {
    /** Bounds the code for one inner pipeline, in which a shared node is computed once per use. */
    private static final int MAX_PATHS = 64;

    /** One object, so that all reads of a captured array share a slot. */
    private static final UnaryOperator<Object> STORED_FORM = Terms::storedForm;

    private final Builder builder;
    private final Lifter lifter;

    private final List<Term> terms = new ArrayList<>();

    /** What a node holds beside its shape. */
    record Term(
            IrValue offset,
            IrValue step,
            IrValue extent,
            @Nullable Symbol payload,
            boolean filtered,
            boolean scans,
            boolean appends,
            int paths) {
        /** Whether it can give any element on demand. */
        boolean isIndexed() {
            return !filtered && !scans;
        }
    }

    private record HasShape(Shape shape) implements Predicate<Object> {
        @Override
        public boolean test(Object value) {
            return value instanceof Node node && node.shape().equals(shape);
        }
    }

    Terms(Builder builder, Lifter lifter) {
        this.builder = builder;
        this.lifter = lifter;
    }

    Term of(Vertex vertex) {
        return terms.get(vertex.slot());
    }

    /** The vertex for a node that the lambda built, or for one that it captured. */
    Vertex vertex(Symbol symbol, IrValue live) throws Refusal {
        if (symbol instanceof Symbol.Foreign(Vertex vertex)) {
            return vertex;
        }
        if (symbol instanceof Symbol.Known known) {
            Symbol.Known stored = lifter.derive(known, STORED_FORM);
            if (stored.sample() instanceof Node node && node.shape().paths() <= MAX_PATHS) {
                lifter.guard(stored, new HasShape(node.shape()));
                return copy(stored, node, live);
            }
        }
        throw new Refusal("uses an array whose form is not known until the row is reached");
    }

    private Vertex copy(Symbol.Known known, Node node, IrValue live) throws Refusal {
        Kind kind = node.kind();
        IrValue offset = lifter.number(lifter.field(known, Node.class, "offset", live));
        IrValue step = kind == Kind.RANGE || kind == Kind.SLICE
                ? lifter.number(lifter.field(known, Node.class, "step", live))
                : builder.of(kind == Kind.REPLICATE ? 0L : 1L);
        Symbol payload =
                node.hasFunction() || kind == Kind.STORED ? lifter.field(known, Node.class, "payload", live) : null;
        if (kind.isLeaf()) {
            IrValue extent = lifter.number(lifter.field(known, Node.class, "extent", live));
            return leaf(kind, node.type(), kind == Kind.STORED ? node.storage() : null, payload, offset, step, extent);
        }
        Vertex first = copy((Symbol.Known) lifter.field(known, Node.class, "first", live), node.first(), live);
        if (kind == Kind.SLICE) {
            return slice(first, offset, step, live);
        }
        Vertex second = node.input(1) == null
                ? null
                : copy((Symbol.Known) lifter.field(known, Node.class, "second", live), node.second(), live);
        return step(kind, node.type(), node.hasFunction() ? node.signature() : null, first, second, payload, live);
    }

    Vertex leaf(
            Kind kind,
            Type type,
            @Nullable Storage storage,
            @Nullable Symbol data,
            IrValue offset,
            IrValue step,
            IrValue extent)
            throws Refusal {
        if (type == Type.OBJECT) {
            throw new Refusal("reads a row of objects", "map the objects to numbers first, and cut or group those");
        }
        return add(kind, type, storage, null, null, new Term(offset, step, extent, data, false, false, false, 1));
    }

    /** A view of an array. One that the lambda made has only fields, so each element is chosen by its index. */
    Vertex stored(Storage storage, Symbol data, IrValue offset, IrValue extent) throws Refusal {
        if (!Lifter.isLocalArray(data) || storage != Storage.arrayOf(storage.type())) {
            return leaf(Kind.STORED, storage.type(), storage, data, offset, builder.of(1L), extent);
        }
        if (extent.isConstant(0)) {
            return leaf(Kind.REPLICATE, storage.type(), null, null, extent, extent, extent);
        }
        Inline element = (position, live) -> {
            IrValue index = builder.convert(builder.add(offset, lifter.number(position)), Type.INT);
            return lifter.element(data, index, live);
        };
        return tabulate(storage.type(), extent, element, false, 1);
    }

    /** The array of what {@code element} writes for each long index. That code counts as so many {@code paths}. */
    Vertex tabulate(Type type, IrValue extent, Inline element, boolean appends, int paths) throws Refusal {
        if (type == Type.OBJECT) {
            throw new Refusal("joins arrays of objects, or chooses between them");
        }
        IrValue zero = builder.of(0L);
        Vertex indices = leaf(Kind.UNIT_RANGE, Type.LONG, null, null, zero, builder.of(1L), extent);
        Term term =
                new Term(zero, zero, extent, new Symbol.Foreign(element), false, false, appends, limited(paths + 1));
        return add(Kind.MAP, type, null, indices, null, term);
    }

    Vertex slice(Vertex input, IrValue from, IrValue to, IrValue live) throws Refusal {
        Term source = indexed(input, Kind.SLICE);
        // Read as unsigned, a negative bound is too large.
        builder.bailIf(builder.and(live, builder.binary(Op.BELOW, source.extent, to)));
        builder.bailIf(builder.and(live, builder.binary(Op.BELOW, to, from)));
        IrValue extent = builder.subtract(to, from);
        if (input.kind().isLeaf()) {
            IrValue offset = builder.add(source.offset, builder.multiply(from, source.step));
            Storage storage = input.kind() == Kind.STORED ? input.storage() : null;
            return leaf(input.kind(), input.type(), storage, source.payload, offset, source.step, extent);
        }
        return add(
                Kind.SLICE,
                input.type(),
                null,
                input,
                null,
                new Term(from, to, extent, null, false, false, source.appends, source.paths + 1));
    }

    Vertex step(
            Kind kind,
            Type type,
            @Nullable Signature signature,
            Vertex first,
            @Nullable Vertex second,
            @Nullable Symbol function,
            IrValue live)
            throws Refusal {
        Term left = of(first);
        Term right = second == null ? left : of(second);
        if ((kind.isScan() || kind == Kind.GATHER) && Flattened.is(first)) {
            throw needsStoring(kind);
        }
        switch (kind) {
            case ZIP, KEEP -> {
                if (left.filtered || right.filtered) {
                    throw needsStoring(kind);
                }
                builder.bailIf(builder.and(live, builder.binary(Op.NOT_EQUAL, left.extent, right.extent)));
            }
            case REVERSE, GATHER -> {
                // A pipeline of its own stores an append first, and so fails for elements that are not read.
                if (indexed(second == null ? first : second, kind).appends) {
                    throw needsStoring(kind);
                }
            }
            case APPEND, DERIVED -> throw needsStoring(kind);
            default -> {}
        }
        int paths = limited(1 + left.paths + (second == null ? 0 : right.paths));
        boolean filtered = left.filtered || kind == Kind.FILTER || kind == Kind.KEEP || kind == Kind.FLATTEN;
        boolean scans = left.scans || right.scans || kind.isScan();
        IrValue zero = builder.of(0L);
        return add(
                kind,
                type,
                signature,
                first,
                second,
                new Term(zero, zero, left.extent, function, filtered, scans, left.appends || right.appends, paths));
    }

    /** The term of an array that can give any element on demand. */
    Term indexed(Vertex vertex, Kind consumer) throws Refusal {
        Term term = of(vertex);
        if (!term.isIndexed()) {
            throw needsStoring(consumer);
        }
        return term;
    }

    private static Object storedForm(Object node) {
        return Scope.current().attachment() instanceof Nest.Surroundings outer
                ? outer.storedOrLazyForm((Node) node)
                : node;
    }

    private static int limited(int paths) throws Refusal {
        if (paths > MAX_PATHS) {
            throw new Refusal("builds a pipeline of more than " + MAX_PATHS + " steps for each row");
        }
        return paths;
    }

    private static Refusal needsStoring(Kind kind) {
        return new Refusal("has a " + kind.label() + " that needs a stored array for each row");
    }

    private Vertex add(
            Kind kind,
            Type type,
            @Nullable Object variant,
            @Nullable Vertex first,
            @Nullable Vertex second,
            Term term) {
        terms.add(term);
        return new Vertex(terms.size() - 1, kind, type, variant, first, second);
    }
}
