package dev.parray;

import dev.parray.function.PBiFunction;
import dev.parray.function.PFunction;
import dev.parray.fusion.exec.PackedRows;
import dev.parray.fusion.exec.Terminals;
import dev.parray.fusion.expr.Node;
import org.jspecify.annotations.Nullable;

/**
 * An array of rows, which may differ in length and may be empty. A row is an ordinary array, so the sum of each is
 * {@code rows.mapToDouble(row -> row.sum())}. Work is shared across the rows and within long ones. In the costs stated
 * here n counts rows, and the work of a function on its row comes on top.
 *
 * @param <A> the type of the rows, which may itself be nested
 */
public final class PNested<A extends PArray> extends PReferenceArray<A, PNested<A>> {
    /** An empty array of the rows' type, which is all there is to go by when there are no rows. */
    final PSequence<A> emptyRow;

    /** The flat data and its cuts, if these rows are directly that. */
    final @Nullable Segmentation<A> segmentation;

    PNested(Node rows, PSequence<A> emptyRow, @Nullable Segmentation<A> segmentation) {
        super(rows);
        this.emptyRow = emptyRow;
        this.segmentation = segmentation;
    }

    @Override
    PNested<A> wrap(Node other) {
        return new PNested<>(other, emptyRow, null);
    }

    @Override
    long countUnknown() {
        return segmentation == null ? super.countUnknown() : offsets().count() - 1;
    }

    /** Replaces each row by the array of the same type that {@code mapper} gives for it. Lazy; O(n) work. */
    public PNested<A> map(PFunction<? super A, ? extends A> mapper) {
        return Rows.nest(mapped(TO_OBJECT, mapper), emptyRow);
    }

    /** Joins the arrays that {@code mapper} gives, in order. Lazy; O(n) work plus that of the rows. */
    public A flatMap(PFunction<? super A, ? extends A> mapper) {
        return join(mapped(TO_OBJECT, mapper));
    }

    /**
     * Combines each row with the one at the same index of {@code other}. Lazy; O(n) work.
     *
     * @throws IllegalArgumentException if the row counts differ: now if both are known, and otherwise on evaluation
     */
    public <B extends PArray> PNested<A> zipWith(
            PNested<B> other, PBiFunction<? super A, ? super B, ? extends A> operator) {
        return Rows.nest(zipped(other, OPERATOR, operator), emptyRow);
    }

    /** Returns the elements of all rows, in order. Lazy; O(n) work, and none for an array that was cut into rows. */
    public A flatten() {
        return segmentation == null ? join(node) : segmentation.data();
    }

    /** Returns the length of each row. Lazy; O(n) work, plus that of counting rows of unknown length. */
    public PLongArray lengths() {
        return segmentation == null ? mapToLong(row -> row.count()) : segmentation.lengths();
    }

    /**
     * Returns where each row starts in {@link #flatten}, and then the total length; a single 0 when there are no rows.
     * Lazy; the work of {@link #lengths}.
     */
    public PLongArray offsets() {
        return segmentation == null
                ? replicate(1, 0L).append(lengths().scan(0, Math::addExact))
                : segmentation.offsets();
    }

    /**
     * Evaluates all rows now, at every depth, and returns a stored snapshot. They may have up to 2^31 - 9 elements
     * between them. Empty if this is. The work is linear in rows and elements.
     */
    @Override
    public PNested<A> materialize() {
        if (segmentation != null) {
            return segmentation.snapshot().rows();
        }
        PackedRows packed = Terminals.packRows(Rows.nodes(node), emptyRow.node.type());
        PSequence<A> data = Rows.typed(emptyRow.wrap(packed.data()));
        return Segmentation.of(
                        data instanceof PNested ? Rows.typed(data.materialize()) : data,
                        new Bounds.Longs(packed.offsets()))
                .rows();
    }

    /** Returns this array's reductions in a form that {@link PArray#evaluate} can run together. Constant time. */
    public DeferredReferences<A> deferred() {
        return new DeferredReferences<>(this);
    }

    /** Returns the plan of {@link #materialize()}, which computes every row. Evaluates nothing. */
    @Override
    public Plan explain() {
        return segmentation == null
                ? new Plan(Rows.join(node, emptyRow.node.type()))
                : segmentation.data().explain();
    }

    private A join(Node rows) {
        return emptyRow.wrap(Rows.join(rows, emptyRow.node.type()));
    }
}
