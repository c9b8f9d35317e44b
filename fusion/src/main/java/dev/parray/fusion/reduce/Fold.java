package dev.parray.fusion.reduce;

import dev.parray.fusion.codegen.Body;
import dev.parray.fusion.codegen.CountedLoop;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Refusal;
import dev.parray.fusion.plan.Stage;

/**
 * One reduction in one loop. It is made before the loop, given each iteration, and closed after the loop. This class
 * counts the elements, and so is the whole of {@code count()}; a count that nothing reads is dropped from the kernel.
 */
public class Fold {
    final Builder builder;
    final Stage stage;
    final boolean vector;
    final State before;
    private final Variable seen;

    Fold(Site site) {
        this.builder = site.builder();
        this.stage = site.stage();
        this.vector = site.vector();
        this.before = site.before();
        this.seen = builder.variable(builder.of(0), false);
    }

    /**
     * Where a fold runs, and what it starts from.
     *
     * @param isShort uniform: whether the whole array is short; a constant in a vector loop
     * @param lastOffset the offset of the array's last position, or any that the loop does not reach
     */
    public record Site(
            Builder builder, Stage stage, boolean vector, State before, IrValue isShort, IrValue lastOffset) {}

    /** Takes in one iteration's live elements. */
    public final void add(Body body, CountedLoop loop) throws Refusal {
        IrValue live = body.live(stage);
        take(body, loop, live);
        IrValue lanes = live.isVarying()
                ? builder.count(live)
                : builder.select(live, builder.of(vector ? builder.lanes() : 1), builder.of(0));
        builder.set(seen, builder.add(seen(), lanes));
    }

    void take(Body body, CountedLoop loop, IrValue live) throws Refusal {}

    /** The state after the loop. */
    public State close() {
        return new State(count(), before.value(), before.extra());
    }

    /** The number of elements in this loop's earlier iterations, as an int. */
    final IrValue seen() {
        return builder.get(seen);
    }

    /** The number of elements so far, those before this loop included. */
    final IrValue count() {
        return builder.add(before.count(), builder.convert(seen(), Type.LONG));
    }

    /** A variable with one lane for each of the loop's. */
    final Variable accumulator(Type type, long bits) {
        return builder.variable(builder.constant(type, bits), vector);
    }
}
