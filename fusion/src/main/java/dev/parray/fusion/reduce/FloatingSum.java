package dev.parray.fusion.reduce;

import dev.parray.fusion.codegen.Body;
import dev.parray.fusion.codegen.CountedLoop;
import dev.parray.fusion.expr.Kind;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.jit.ir.Callee;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * The one order of a floating sum within a block. A short array is added from left to right. In any other, position
 * {@code p} goes to lane {@code p % 16}, each lane is added from left to right, and {@link #drain} folds the lanes. The
 * lanes live in an array between loops, so a loop of any width can carry on from any other.
 *
 * <p>A mean must not overflow. So outside a loop nest a counted sum also adds up its elements times {@link Total#SHRINK},
 * in 16 further lanes.
 */
public final class FloatingSum extends Fold {
    public static final int LANES = 16;
    public static final Callee DRAIN = Callee.ofStatic(FloatingSum.class, "drain", double.class, double[].class);
    public static final Callee LANES_AT =
            Callee.ofStatic(FloatingSum.class, "lanesAt", double[].class, double[][].class, int.class);

    /** The deepest that loops nest inside one kernel. */
    public static final int MAX_DEPTH = 4;

    private final IrValue lanes;
    private final IrValue isShort;
    private final Variable counter;
    private final Adder sum;
    private final @Nullable Adder shrunk;

    /**
     * @param lanes the array of lanes, which is not touched if the array is short
     * @param counter the loop's, which a vector loop starts at a multiple of its width
     * @param ofRow whether it is in a loop nest, where the lanes start at zero
     */
    public FloatingSum(Site site, IrValue lanes, Variable counter, boolean ofRow) {
        super(site);
        this.lanes = lanes;
        this.isShort = site.isShort();
        this.counter = counter;
        this.sum = new Adder(before.value(), 0, ofRow);
        this.shrunk = stage.kind() == Kind.COUNTED_SUM && !ofRow
                ? new Adder(State.fromBits(builder, before.extra(), Type.DOUBLE), LANES, false)
                : null;
    }

    /** The lanes for the inner loops at one depth. */
    public static double[] lanesAt(double[][] byDepth, int depth) {
        return byDepth[depth];
    }

    /** Folds the lanes in halves, and clears them. */
    public static double drain(double[] lanes) {
        return drainFrom(lanes, 0);
    }

    /** As {@link #drain}, for the lanes that start at an index. */
    public static double drainFrom(double[] lanes, int first) {
        double even = quarter(lanes, first) + quarter(lanes, first + 2);
        double odd = quarter(lanes, first + 1) + quarter(lanes, first + 3);
        for (int lane = 0; lane < LANES; lane++) {
            lanes[first + lane] = 0;
        }
        return even + odd;
    }

    private static double quarter(double[] lanes, int lane) {
        return (lanes[lane] + lanes[lane + 8]) + (lanes[lane + 4] + lanes[lane + 12]);
    }

    @Override
    void take(Body body, CountedLoop loop, IrValue live) throws Refusal {
        // A sum that starts at +0.0 is never -0.0, so adding +0.0 for a rejected element changes nothing.
        IrValue term = builder.select(live, builder.convert(body.value(stage.first()), Type.DOUBLE), builder.of(0.0));
        sum.add(term, loop.offset());
        if (shrunk != null) {
            shrunk.add(builder.multiply(term, builder.of(Total.SHRINK)), loop.offset());
        }
    }

    @Override
    public State close() {
        IrValue total = sum.close();
        IrValue extra = shrunk == null ? before.extra() : State.toBits(builder, shrunk.close());
        return new State(stage.kind() == Kind.COUNTED_SUM ? count() : before.count(), total, extra);
    }

    /** One sum: a single number if the array is short, and otherwise 16 of the lanes. */
    private final class Adder {
        private final Variable serial;
        private final Variable[] parts;
        private final int firstLane;

        Adder(IrValue serialSoFar, int firstLane, boolean startsAtZero) {
            this.firstLane = firstLane;
            this.serial = builder.variable(serialSoFar, false);
            this.parts = new Variable[vector && !isShort.isConstant(1) ? LANES / builder.lanes() : 0];
            for (int i = 0; i < parts.length; i++) {
                parts[i] = builder.variable(
                        startsAtZero ? builder.of(0.0) : builder.load(Storage.DOUBLES, lanes, lanesOf(i)), true);
            }
        }

        void add(IrValue term, IrValue offset) {
            if (vector && isShort.isConstant(1)) {
                IrValue total = builder.get(serial);
                for (int lane = 0; lane < builder.lanes(); lane++) {
                    total = builder.add(total, builder.lane(term, lane));
                }
                builder.set(serial, total);
                return;
            }
            if (vector) {
                rotate(builder.add(builder.get(parts[0]), term));
                return;
            }
            if (!isShort.isConstant(0)) {
                builder.begin();
                builder.set(serial, builder.add(builder.get(serial), term));
                builder.endWhen(isShort);
            }
            if (!isShort.isConstant(1)) {
                IrValue lane = laneOf(offset);
                builder.begin();
                builder.store(
                        Storage.DOUBLES, lanes, lane, builder.add(builder.load(Storage.DOUBLES, lanes, lane), term));
                builder.endWhen(builder.not(isShort));
            }
        }

        /** Leaves the lanes in their array, and gives the sum of a short array. */
        IrValue close() {
            for (int i = 0; i < parts.length; i++) {
                builder.store(Storage.DOUBLES, lanes, lanesOf(i), builder.get(parts[i]));
            }
            return builder.get(serial);
        }

        /** The parts take turns, so the body is written once however many vectors the lanes need. */
        private void rotate(IrValue last) {
            for (int i = 1; i < parts.length; i++) {
                builder.set(parts[i - 1], builder.get(parts[i]));
            }
            builder.set(parts[parts.length - 1], last);
        }

        private IrValue lanesOf(int part) {
            return builder.ramp(
                    laneOf(builder.add(builder.get(counter), builder.of(part * builder.lanes()))), builder.of(1));
        }

        private IrValue laneOf(IrValue position) {
            return builder.add(builder.and(position, builder.of(LANES - 1)), builder.of(firstLane));
        }
    }
}
