package dev.parray.fusion.reduce;

import dev.parray.fusion.expr.Node;
import dev.parray.fusion.expr.Reductions;
import dev.parray.fusion.expr.Total;
import dev.parray.fusion.expr.Vertex;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.lift.Reason;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of the elements at the end of a pass, or inside a scan. Each thread accumulates a range into a state,
 * through a {@link Fold}. The states of neighbouring ranges then {@linkplain #merge merge}, and the last is
 * {@linkplain #finish finished}. An instance belongs to one vertex and keeps nothing, so all calls share it.
 */
public abstract class Reduction {
    final Vertex vertex;

    /** That of the elements. */
    final Type type;

    Reduction(Vertex vertex) {
        this.vertex = vertex;
        this.type = vertex.type();
    }

    /** The reduction of a terminal vertex or a scan. */
    public static Reduction of(Vertex vertex) {
        return switch (vertex.kind()) {
            case COUNT -> new Count(vertex);
            case SUM -> sum(vertex, false);
            case COUNTED_SUM -> sum(vertex, true);
            case WRAPPING_SUM -> new MonoidReduction(vertex, Op.ADD);
            case MIN -> new MonoidReduction(vertex, Op.MIN);
            case MAX -> new MonoidReduction(vertex, Op.MAX);
            case ARG_MIN -> new ArgExtreme(vertex, Op.MIN);
            case ARG_MAX -> new ArgExtreme(vertex, Op.MAX);
            case FIRST -> new First(vertex);
            case REDUCE -> new ByOperator(vertex, ByOperator.Shows.NOTHING);
            case SCAN -> new ByOperator(vertex, ByOperator.Shows.AFTER_EACH);
            case PRESCAN -> new ByOperator(vertex, ByOperator.Shows.BEFORE_EACH);
            case COLLECT -> new Collect(vertex);
            case FOR_EACH -> new ForEach(vertex);
            case WRITE -> new Write(vertex, false);
            case WRITE_MASKED -> new Write(vertex, true);
            case BUFFER -> new Pack(vertex, false);
            case PACK -> new Pack(vertex, true);
            case PACK_ROWS -> new PackRows(vertex);
            default -> throw new IllegalArgumentException(vertex.kind() + " is not a reduction");
        };
    }

    private static Reduction sum(Vertex vertex, boolean counts) {
        return vertex.type().isFloating() ? new FloatingSum(vertex, counts) : new IntegerSum(vertex, counts);
    }

    /** Starts to accumulate in a loop that is about to be opened. */
    public abstract Fold open(Fold.Site site);

    /** The total of two neighbouring ranges. {@code node} is this reduction's in the current call. */
    public Total merge(Node node, Total left, Total right) {
        return left;
    }

    /** Turns the total of all positions into the result. */
    public Total finish(Node node, Total total) {
        return total;
    }

    /** The memory that each thread needs beside its state, if any. */
    public @Nullable Object newBuffer(Node node) {
        return null;
    }

    /** The total of a range, from the state and the buffer that its kernels left. The buffer is then empty. */
    public Total take(Total state, @Nullable Object buffer) {
        return state;
    }

    /** Gives an action that puts a buffer back as it is now, if restoring the state is not enough for that. */
    public @Nullable Runnable mark(Object buffer) {
        return null;
    }

    /** The state at the start of a span, if it has one that lasts through several blocks. Empty for most. */
    public Total newContainer(Node node) {
        return Total.NOTHING;
    }

    /** The parts of a row's total that this reduction reads, in one form for all tiers, and zero for the others. */
    public State essentials(Builder builder, State row) {
        IrValue isEmpty = row.isEmpty(builder);
        IrValue value = builder.select(isEmpty, builder.constant(valueType(), 0), row.value());
        return new State(builder.convert(builder.not(isEmpty), Type.LONG), value, builder.of(0L));
    }

    /** Why it must take one element at a time, or null if it can take this many lanes or more. */
    public @Nullable Reason whyScalar(boolean filtered, @Nullable Operator operator, int lanes) {
        return null;
    }

    /** The type of the value in its state. */
    public Type valueType() {
        return type;
    }

    /** Whether the positions of a range must reach it one after another, on one thread. */
    public boolean isSequential() {
        return true;
    }

    /** Whether its result depends on where the positions are cut, so that they may be cut only between blocks. */
    public boolean isBracketed() {
        return false;
    }

    /** Whether its total must be taken at the end of every block. */
    public boolean closesEachBlock() {
        return isBracketed();
    }

    /** Whether nothing after its first element matters. */
    public boolean stopsEarly() {
        return false;
    }

    /** Whether it keeps a {@linkplain #newContainer container} through a span of blocks. */
    public boolean hasContainer() {
        return false;
    }

    /** Whether what it has gathered before a failure is still of use. */
    public boolean outlastsFailure() {
        return false;
    }

    /** Whether the order of its arithmetic is another in a {@linkplain Reductions#LONGEST_SHORT_ARRAY short} array. */
    public boolean hasShortForm() {
        return false;
    }

    /** Whether it folds floats or doubles with a user's operator, and so in {@linkplain Reductions#RUN runs}. */
    public boolean foldsInRuns() {
        return false;
    }
}
