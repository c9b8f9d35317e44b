package dev.parray.fusion.reduce;

import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.Callee;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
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
public final class FloatingSum extends Reduction {
    public static final int LANES = 16;
    private static final Callee DRAIN = Callee.ofStatic(FloatingSum.class, "drain", double.class, double[].class);
    public static final Callee LANES_AT =
            Callee.ofStatic(FloatingSum.class, "lanesAt", double[].class, double[][].class, int.class);

    /** The deepest that loops nest inside one kernel. */
    public static final int MAX_DEPTH = 4;

    private final boolean counts;

    FloatingSum(Vertex vertex, boolean counts) {
        super(vertex);
        this.counts = counts;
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
    private static double drainFrom(double[] lanes, int first) {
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

    /** The total of a long row in a loop nest, whose loops have left it in the lanes. */
    public static State drained(Builder builder, State state, IrValue lanes) {
        return new State(state.count(), builder.invoke(DRAIN, lanes), state.extra());
    }

    /**
     * A nest keeps no shrunk sum, but only whether some element is NaN. So it bails out of any other row whose counted sum
     * is not finite, for the real pipeline.
     */
    public State finishInNest(Builder builder, State sum, IrValue live) {
        if (!counts) {
            return sum;
        }
        IrValue isPlain = builder.or(isFinite(builder, sum.value()), builder.less(builder.of(0L), sum.extra()));
        builder.bailIf(builder.and(live, builder.not(isPlain)));
        return new State(sum.count(), sum.value(), State.toBits(builder, sum.value()));
    }

    private static IrValue isFinite(Builder builder, IrValue number) {
        return builder.equal(builder.subtract(number, number), builder.of(0.0));
    }

    @Override
    public Fold open(Fold.Site site) {
        return new Adding(site);
    }

    @Override
    public Total merge(Node node, Total left, Total right) {
        return total(
                left.count() + right.count(), left.asDouble() + right.asDouble(), left.shrunkSum() + right.shrunkSum());
    }

    @Override
    public @Nullable Object newBuffer(Node node) {
        return node.extent() <= Reductions.LONGEST_SHORT_ARRAY ? null : new double[counts ? 2 * LANES : LANES];
    }

    @Override
    public Total take(Total state, @Nullable Object buffer) {
        return buffer instanceof double[] lanes
                ? total(state.count(), drain(lanes), counts ? drainFrom(lanes, LANES) : 0)
                : state;
    }

    private static Total total(long count, double sum, double shrunk) {
        return new Total(count, Double.doubleToRawLongBits(sum), Double.doubleToRawLongBits(shrunk), null);
    }

    @Override
    public Runnable mark(Object buffer) {
        double[] copy = ((double[]) buffer).clone();
        return () -> System.arraycopy(copy, 0, buffer, 0, copy.length);
    }

    /** The extra becomes {@link Total#shrunkSum}, with one bit pattern for NaN. */
    @Override
    public State essentials(Builder builder, State row) {
        if (!counts) {
            return new State(builder.of(0L), row.value(), builder.of(0L));
        }
        IrValue shrunk = builder.select(
                isFinite(builder, row.value()),
                builder.multiply(row.value(), builder.of(Total.SHRINK)),
                State.fromBits(builder, row.extra(), Type.DOUBLE));
        IrValue canonical = builder.select(builder.equal(shrunk, shrunk), shrunk, builder.of(Double.NaN));
        return new State(row.count(), row.value(), State.toBits(builder, canonical));
    }

    @Override
    public Type valueType() {
        return Type.DOUBLE;
    }

    @Override
    public boolean isBracketed() {
        return true;
    }

    @Override
    public boolean hasShortForm() {
        return true;
    }

    private final class Adding extends Fold {
        private final IrValue lanes;
        private final IrValue isShort;
        private final Variable counter;
        private final Adder sum;
        private final @Nullable Adder shrunk;
        private final @Nullable Variable sawNaN;

        Adding(Site site) {
            super(site);
            this.lanes = site.buffer();
            this.isShort = site.isShort();
            this.counter = site.counter();
            this.sum = new Adder(before.value(), 0, site.inNest());
            this.shrunk = counts && !site.inNest()
                    ? new Adder(State.fromBits(builder, before.extra(), Type.DOUBLE), LANES, false)
                    : null;
            // A vector loop has no room for the test, so its NaNs bail.
            this.sawNaN = counts && site.inNest() && !vector ? accumulator(Type.LONG, 0) : null;
        }

        @Override
        @Nullable
        IrValue take(Round round, IrValue live) throws Refusal {
            IrValue term = orZero(builder.convert(round.element(), Type.DOUBLE), live);
            add(term, round);
            if (shrunk != null) {
                shrunk.add(builder.multiply(term, builder.of(Total.SHRINK)), round.offset());
            }
            return null;
        }

        @Override
        void takeRow(Round round, State row, IrValue live) {
            add(orZero(row.value(), live), round);
            if (shrunk != null) {
                shrunk.add(orZero(State.fromBits(builder, row.extra(), Type.DOUBLE), live), round.offset());
            }
        }

        private void add(IrValue term, Round round) {
            sum.add(term, round.offset());
            if (sawNaN != null) {
                builder.set(sawNaN, builder.select(builder.equal(term, term), builder.get(sawNaN), builder.of(1L)));
            }
        }

        /** A sum that starts at +0.0 is never -0.0, so adding +0.0 for a rejected element changes nothing. */
        private IrValue orZero(IrValue term, IrValue live) {
            return builder.select(live, term, builder.of(0.0));
        }

        @Override
        public State close() {
            IrValue total = sum.close();
            IrValue extra = shrunk == null ? before.extra() : State.toBits(builder, shrunk.close());
            if (sawNaN != null) {
                extra = builder.binary(Op.OR, extra, builder.get(sawNaN));
            }
            return new State(counts ? count() : before.count(), total, extra);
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
                            Storage.DOUBLES,
                            lanes,
                            lane,
                            builder.add(builder.load(Storage.DOUBLES, lanes, lane), term));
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
}
