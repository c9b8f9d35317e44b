package dev.parray.fusion.fold;

import dev.parray.fusion.ir.Callee;
import dev.parray.fusion.ir.Storage;
import dev.parray.fusion.ir.Type;
import dev.parray.fusion.ir.Value;
import dev.parray.fusion.ir.Variable;
import dev.parray.fusion.lift.Refusal;
import dev.parray.fusion.loop.Body;
import dev.parray.fusion.loop.CountedLoop;
import dev.parray.fusion.tree.Kind;

/**
 * The one order of a floating sum within a block. A short array is added from left to right. In any other, position
 * {@code p} goes to lane {@code p % 16}, each lane is added from left to right, and {@link #drain} folds the lanes. The
 * lanes live in an array between loops, so a loop of any width can carry on from any other.
 */
public final class FloatingSum extends Fold {
    public static final int LANES = 16;
    public static final Callee DRAIN = Callee.ofStatic(FloatingSum.class, "drain", double.class, double[].class);
    public static final Callee LANES_AT =
            Callee.ofStatic(FloatingSum.class, "lanesAt", double[].class, double[][].class, int.class);

    /** The deepest that loops nest inside one kernel. */
    public static final int MAX_DEPTH = 4;

    private final Value lanes;
    private final Value isShort;
    private final Variable serial;
    private final Variable[] parts;
    private final Variable counter;

    /**
     * @param lanes the array of lanes, which is not touched if the array is short
     * @param counter the loop's, which a vector loop starts at a multiple of its width
     * @param fresh whether the lanes are known to be zero
     */
    public FloatingSum(Site site, Value lanes, Variable counter, boolean fresh) {
        super(site);
        this.lanes = lanes;
        this.isShort = site.isShort();
        this.counter = counter;
        this.serial = builder.variable(before.value(), false);
        this.parts = new Variable[vector && !isShort.isConstant(1) ? LANES / builder.lanes() : 0];
        for (int i = 0; i < parts.length; i++) {
            parts[i] =
                    builder.variable(fresh ? builder.of(0.0) : builder.load(Storage.DOUBLES, lanes, lanesOf(i)), true);
        }
    }

    /** The lanes for the inner loops at one depth. */
    public static double[] lanesAt(double[][] byDepth, int depth) {
        return byDepth[depth];
    }

    /** Folds the lanes in halves, and clears them. */
    public static double drain(double[] lanes) {
        double even = quarter(lanes, 0) + quarter(lanes, 2);
        double odd = quarter(lanes, 1) + quarter(lanes, 3);
        for (int lane = 0; lane < LANES; lane++) {
            lanes[lane] = 0;
        }
        return even + odd;
    }

    private static double quarter(double[] lanes, int lane) {
        return (lanes[lane] + lanes[lane + 8]) + (lanes[lane + 4] + lanes[lane + 12]);
    }

    @Override
    void take(Body body, CountedLoop loop, Value live) throws Refusal {
        // A sum that starts at +0.0 is never -0.0, so adding +0.0 for a rejected element changes nothing.
        Value term = builder.select(live, builder.convert(body.value(stage.first()), Type.DOUBLE), builder.of(0.0));
        if (vector && isShort.isConstant(1)) {
            Value sum = builder.get(serial);
            for (int lane = 0; lane < builder.lanes(); lane++) {
                sum = builder.add(sum, builder.lane(term, lane));
            }
            builder.set(serial, sum);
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
            Value lane = builder.and(loop.offset(), builder.of(LANES - 1));
            builder.begin();
            builder.store(Storage.DOUBLES, lanes, lane, builder.add(builder.load(Storage.DOUBLES, lanes, lane), term));
            builder.endWhen(builder.not(isShort));
        }
    }

    /** The parts take turns, so the body is written once however many vectors the lanes need. */
    private void rotate(Value last) {
        for (int i = 1; i < parts.length; i++) {
            builder.set(parts[i - 1], builder.get(parts[i]));
        }
        builder.set(parts[parts.length - 1], last);
    }

    @Override
    public State close() {
        for (int i = 0; i < parts.length; i++) {
            builder.store(Storage.DOUBLES, lanes, lanesOf(i), builder.get(parts[i]));
        }
        Value count = stage.kind() == Kind.COUNTED_SUM ? count() : before.count();
        return new State(count, builder.get(serial), before.extra());
    }

    private Value lanesOf(int part) {
        Value position = builder.add(builder.get(counter), builder.of(part * builder.lanes()));
        return builder.ramp(builder.and(position, builder.of(LANES - 1)), builder.of(1));
    }
}
