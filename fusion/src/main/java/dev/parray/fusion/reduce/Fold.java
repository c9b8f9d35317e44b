package dev.parray.fusion.reduce;

import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * One reduction in one loop. It is made before the loop, given each round, and closed after the loop. This class counts
 * the elements; a count that nothing reads is dropped from the kernel.
 */
public abstract class Fold {
    final Builder builder;
    final boolean vector;
    final State before;

    /** The elements of this loop, as an int. */
    private final Variable seen;

    /** The elements before this loop, and those in its rows. It is negative for good once that overflows. */
    private final Variable counted;

    Fold(Site site) {
        this.builder = site.builder();
        this.vector = site.vector();
        this.before = site.before();
        this.seen = builder.variable(builder.of(0), false);
        this.counted = builder.variable(before.count(), false);
    }

    /**
     * Where a fold runs, and what it starts from.
     *
     * @param counter the loop's, which a vector loop starts at a multiple of its width
     * @param isShort uniform: whether the whole array is short; a constant in a vector loop
     * @param lastOffset the offset of the array's last position, or any that the loop does not reach
     * @param buffer what {@link Reduction#newBuffer} gave
     * @param operator what the user's operator is known to be, if anything
     * @param inNest whether the loop is inside a lambda, where a buffer starts clear
     */
    public record Site(
            Builder builder,
            boolean vector,
            Variable counter,
            State before,
            IrValue isShort,
            IrValue lastOffset,
            IrValue buffer,
            @Nullable Operator operator,
            boolean inNest) {}

    /** Takes in one round's live elements. A scan returns what it shows at these positions, and any other fold null. */
    public final @Nullable IrValue add(Round round, IrValue live) throws Refusal {
        IrValue shown = take(round, live);
        IrValue lanes = live.isVarying()
                ? builder.count(live)
                : builder.select(live, builder.of(vector ? builder.lanes() : 1), builder.of(0));
        builder.set(seen, builder.add(seen(), lanes));
        return shown;
    }

    /** Takes in the total that this same reduction has for one row of a flattened array. The element is its value. */
    public final void addRow(Round round, State row, IrValue live) throws Refusal {
        takeRow(round, row, live);
        IrValue earlier = builder.get(counted);
        IrValue sum = builder.add(earlier, builder.select(live, row.count(), builder.of(0L)));
        builder.set(counted, builder.or(sum, builder.binary(Op.SHIFT_RIGHT, earlier, builder.of(63))));
    }

    abstract @Nullable IrValue take(Round round, IrValue live) throws Refusal;

    /** For most reductions, the total of a row that is not empty is as good as an element. */
    void takeRow(Round round, State row, IrValue live) throws Refusal {
        take(round, builder.and(live, builder.not(row.isEmpty(builder))));
    }

    /** The state after the loop, or null if it keeps none. */
    public @Nullable State close() {
        return null;
    }

    /** The number of elements in this loop's earlier rounds, as an int. */
    final IrValue seen() {
        return builder.get(seen);
    }

    /** The number of elements so far, those before this loop included. */
    final IrValue count() {
        return builder.add(builder.get(counted), builder.convert(seen(), Type.LONG));
    }

    /** A variable with one lane for each of the loop's. */
    final Variable accumulator(Type type, long bits) {
        return builder.variable(builder.constant(type, bits), vector);
    }
}
