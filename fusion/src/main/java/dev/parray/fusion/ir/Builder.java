package dev.parray.fusion.ir;

import dev.parray.fusion.simd.Machine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes the IR of one kernel. With one lane every value is uniform and the kernel is scalar; with more, whatever
 * depends on a {@link #ramp} varies. Uniform and varying operands mix freely.
 *
 * <p>Pure values are shared, placed in the outermost block that has their operands, and dropped if unused. So they must
 * never throw. Everything else stays where it is written.
 */
public final class Builder {
    /**
     * The greatest {@link #size()} that is safe. HotSpot compiles no method of over 8,000 bytes, and C2 gives up on a
     * chain of somewhat over 300 vector operations.
     */
    public static final int MAX_SIZE = 7200;

    final Graph graph = new Graph();
    final boolean fastMath;

    /** Null where the JIT has real masks. */
    final @Nullable BitMasks bitMasks;

    private final int lanes;
    private final Algebra algebra = new Algebra(this);
    private @Nullable Logic logic;

    public Builder(int lanes, boolean fastMath) {
        this.lanes = lanes;
        this.fastMath = fastMath;
        this.bitMasks = lanes == 1 || Machine.hasMasks(lanes) ? null : new BitMasks(this);
    }

    /** The number of lanes in every varying value, whatever its type. */
    public int lanes() {
        return lanes;
    }

    public Block root() {
        return graph.root;
    }

    public Value parameter(int index, Type type) {
        return graph.pure(Op.PARAMETER, type, false, index, null);
    }

    /** The constant with the given {@link Value#bits()}. */
    public Value constant(Type type, long bits) {
        return graph.pure(Op.CONSTANT, type, false, type.bits() == 32 ? (int) bits : bits, null);
    }

    public Value of(boolean value) {
        return constant(Type.BOOLEAN, value ? 1 : 0);
    }

    public Value of(int value) {
        return constant(Type.INT, value);
    }

    public Value of(long value) {
        return constant(Type.LONG, value);
    }

    public Value of(float value) {
        return constant(Type.FLOAT, Float.floatToRawIntBits(value));
    }

    public Value of(double value) {
        return constant(Type.DOUBLE, Double.doubleToRawLongBits(value));
    }

    /** {@code first + k * stride} in lane {@code k}. Sums, products and narrowings of a ramp stay ramps. */
    public Value ramp(Value first, Value stride) {
        if (lanes == 1 || stride.isConstant(0)) {
            return first;
        }
        Value offsets = multiply(laneIndex(first.type()), stride);
        Counter counter = first.block().counter;
        Value carried = counter == null ? null : counter.carry(first, offsets);
        return graph.pure(
                Op.RAMP, first.type(), true, 0, null, first, stride, carried != null ? carried : add(offsets, first));
    }

    /** Any arithmetic, bit operation or comparison of two operands. */
    public Value binary(Op op, Value left, Value right) {
        if (op.shifts() ? right.type() != Type.INT : left.type() != right.type()) {
            throw new IllegalArgumentException(op + " of " + left.type() + " and " + right.type());
        }
        if (op == Op.NOT_EQUAL) {
            return not(equal(left, right));
        }
        return left.type() == Type.BOOLEAN ? logic().binary(op, left, right) : algebra.binary(op, left, right);
    }

    public Value add(Value left, Value right) {
        return binary(Op.ADD, left, right);
    }

    public Value subtract(Value left, Value right) {
        return binary(Op.SUBTRACT, left, right);
    }

    public Value multiply(Value left, Value right) {
        return binary(Op.MULTIPLY, left, right);
    }

    public Value and(Value left, Value right) {
        return binary(Op.AND, left, right);
    }

    public Value or(Value left, Value right) {
        return binary(Op.OR, left, right);
    }

    public Value equal(Value left, Value right) {
        return binary(Op.EQUAL, left, right);
    }

    public Value less(Value left, Value right) {
        return binary(Op.LESS, left, right);
    }

    public Value not(Value operand) {
        return operand.type() == Type.BOOLEAN ? logic().not(operand) : binary(Op.XOR, operand, -1);
    }

    public Value negate(Value operand) {
        return algebra.negate(operand);
    }

    public Value select(Value condition, Value ifTrue, Value ifFalse) {
        if (ifTrue.type() != ifFalse.type()) {
            throw new IllegalArgumentException("SELECT of " + ifTrue.type() + " and " + ifFalse.type());
        }
        return ifTrue.type() == Type.BOOLEAN
                ? or(and(condition, ifTrue), and(not(condition), ifFalse))
                : algebra.select(condition, ifTrue, ifFalse);
    }

    public Value convert(Value operand, Type type) {
        return operand.type() == type ? operand : algebra.convert(operand, type);
    }

    public Value reinterpret(Value operand, Type type) {
        if (operand.type() == type) {
            return operand;
        }
        if (operand.isConstant()) {
            return constant(type, operand.bits());
        }
        return operand.op() == Op.REINTERPRET
                ? operand.operand(0)
                : graph.lanewise(Op.REINTERPRET, type, null, operand);
    }

    /** Java's integer {@code /} or {@code %}, which bails out if the divisor is zero in a live lane. */
    public Value divide(Op op, Value dividend, Value divisor, Value live) {
        Value zero = equal(divisor, constant(divisor.type(), 0));
        bailIf(and(zero, live));
        return binary(op, dividend, select(zero, constant(divisor.type(), 1), divisor));
    }

    /**
     * Calls a method that has no effect and never throws. With varying arguments it becomes the method's vector form
     * if one gives the same bits (or, under fast math, nearly), and otherwise a call per lane.
     */
    public Value call(Callee callee, Value... arguments) {
        return Graph.anyVaries(arguments)
                ? new MathForms(this).call(callee, arguments)
                : graph.lanewise(Op.CALL, Type.of(callee.type().returnType()), callee, arguments);
    }

    /** Calls any method, here and now, with uniform arguments. */
    public Value invoke(Callee callee, Value... arguments) {
        if (Graph.anyVaries(arguments)) {
            throw new IllegalArgumentException("A varying argument of " + callee.name());
        }
        return graph.effect(Op.CALL, Type.of(callee.type().returnType()), false, callee, arguments);
    }

    /** The length of a uniform array, or 0 if it is null. */
    public Value length(Storage storage, Value array) {
        return graph.pure(Op.LENGTH, storage.indexType(), false, 0, storage, array);
    }

    /** Reads, here and now, an element whose index is known to be in range in every lane. */
    public Value load(Storage storage, Value data, Value index) {
        return new Memory(this, storage, data).load(index);
    }

    /**
     * Reads an element of memory that the kernel does not write. Bails out if in a live lane the array is null or the
     * index is out of range, and may do so for a dead lane next to a live one.
     */
    public Value element(Storage storage, Value data, Value index, Value live) {
        return new Memory(this, storage, data).element(index, live);
    }

    /** Writes an element. A varying index must be a ramp of stride 1, and then every lane is written. */
    public void store(Storage storage, Value data, Value index, Value value) {
        new Memory(this, storage, data).store(index, value);
    }

    /**
     * Writes the live lanes of {@code value} side by side from the uniform index {@code at}, and returns the index
     * after them. It may overwrite up to {@link #lanes()} elements from {@code at}, whichever lanes are live.
     */
    public Value append(Storage storage, Value array, Value at, Value value, Value live, boolean varying) {
        return new Memory(this, storage, array).append(at, value, live, varying && lanes > 1);
    }

    /** Whether the condition holds in any lane. */
    public Value any(Value condition) {
        return condition.isVarying() ? new CrossLane(this).any(condition) : condition;
    }

    /** The number of lanes, as an int, in which a varying condition holds. */
    public Value count(Value condition) {
        return condition.isVarying() ? new CrossLane(this).count(condition) : select(condition, of(lanes), of(0));
    }

    /** Folds a varying value by integer ADD, AND, OR or XOR, or by MIN or MAX on any number. */
    public Value foldLanes(Op op, Value vector) {
        return lanes == 1 ? vector : new CrossLane(this).fold(op, broadcast(vector));
    }

    /**
     * Moves the lanes of each {@code group} up by {@code distance}, and puts the uniform {@code fill} in those left
     * free.
     */
    public Value slide(Value vector, int distance, int group, Value fill) {
        return distance >= group ? fill : new CrossLane(this).slide(vector, distance, group, fill);
    }

    /** One lane's value in every lane. */
    public Value spread(Value vector, int lane) {
        return new CrossLane(this).spread(vector, lane);
    }

    /** One lane's value, as a uniform one. */
    public Value lane(Value vector, int lane) {
        return new CrossLane(this).lane(vector, lane);
    }

    /** The lanes of {@code lower} that are below {@code lane}, and the others of {@code upper}. */
    public Value splice(Value lower, int lane, Value upper) {
        return select(binary(Op.LESS, laneIndex(lower.type().integral()), lane), lower, upper);
    }

    /** A new variable. It takes uniform values too if it is varying. */
    public Variable variable(Value initial, boolean varying) {
        Variable variable = new Variable(initial.type(), lanes > 1 && (varying || initial.isVarying()));
        set(variable, initial);
        return variable;
    }

    public Value get(Variable variable) {
        if (bitMasks != null && variable.isMask()) {
            return bitMasks.conditionOf(graph.effect(Op.GET, Type.LONG, true, variable));
        }
        return graph.effect(Op.GET, variable.type(), variable.isVarying(), variable);
    }

    public void set(Variable variable, Value value) {
        if (value.type() != variable.type() || (value.isVarying() && !variable.isVarying())) {
            throw new IllegalArgumentException("A " + (value.isVarying() ? "varying " : "uniform ") + value.type()
                    + " does not fit this variable of type " + variable.type());
        }
        Value held = bitMasks != null && variable.isMask() ? bitMasks.bitsOf(value) : value;
        variable.assignments.add(graph.effect(Op.SET, Type.VOID, variable.isVarying(), variable, held));
    }

    /** Starts a block, to be closed by one of the {@code end} methods. */
    public Block begin() {
        return graph.begin();
    }

    /** Starts the body of a loop that {@link #bailIf} can leave: the main loop, or a vector loop inside it. */
    public Block beginBailableLoop() {
        Block loop = begin();
        loop.takesBails = true;
        return loop;
    }

    /**
     * Reads the uniform int that counts the rounds of the loop just begun. The end of each round adds {@code step} to
     * it, which must not overflow, and nothing else in the loop may set it.
     *
     * @param hidesStep keeps the JIT from making three loops of it, to unroll one and drop its range checks. For a few
     *     rounds their set-up and their mispredicted exits cost more than that saves.
     */
    public Value countRounds(Variable counter, int step, boolean hidesStep) {
        graph.current.counter = new Counter(this, counter, step, hidesStep);
        return graph.current.counter.current();
    }

    /** Closes the open block, which runs only if the condition, computed outside it, holds in some lane. */
    public void endWhen(Value condition) {
        Block body = end();
        body.owner = graph.effect(Op.WHEN, Type.VOID, false, body, any(condition));
    }

    /** Closes the open block, which repeats until an {@link #exitIf} leaves it. */
    public void endLoop() {
        if (graph.current.counter != null) {
            graph.current.counter.endRound();
        }
        Block body = end();
        body.owner = graph.effect(Op.LOOP, Type.VOID, false, body);
    }

    /** Closes the open block, which is the handler for {@code body}: a block closed by {@link #end}. */
    public void endOnFailure(Block body) {
        Block handler = end();
        body.owner = graph.effect(Op.ON_FAILURE, Type.VOID, false, List.of(body, handler));
        handler.owner = body.owner;
    }

    /** Closes the open block without running it. */
    public Block end() {
        return graph.end();
    }

    /** Leaves an enclosing loop if the condition holds in some lane. */
    public void exitIf(Block loop, Value condition) {
        if (!condition.isConstant(0) && graph.recall(List.of(loop, condition)) == null) {
            graph.remember(List.of(loop, condition), graph.effect(Op.EXIT, Type.VOID, false, loop, any(condition)));
            for (Block block = graph.current; block.depth() > 0; block = block.parent()) {
                block.hasExit = true;
            }
        }
    }

    /**
     * Leaves the innermost bailable loop if the condition holds in some lane. Scalar code then runs the current
     * elements, and in the end the user's own functions, which throw what they throw.
     */
    public void bailIf(Value condition) {
        if (!condition.isConstant(0)) {
            Block loop = graph.current;
            while (!loop.takesBails) {
                loop = loop.parent();
            }
            exitIf(loop, condition);
        }
    }

    /** Keeps the JIT from vectorising the enclosing scalar loop, on JDKs where that can give a wrong long product. */
    public void guardUnknownProducts() {
        Products.keepLoopScalar(this, graph.current.counter);
    }

    /** A generous estimate of the bytes of bytecode that the live code becomes, to compare with {@link #MAX_SIZE}. */
    public int size() {
        int size = 0;
        for (Value value : liveValues()) {
            size += Weights.of(value);
        }
        return size;
    }

    /** How many values have been written, live or not. */
    public int written() {
        return graph.values.size();
    }

    /** The values that matter if any root value may be the result, in the order of writing. */
    public List<Value> liveValues() {
        return new Liveness(graph).ofAnyResult();
    }

    /** The values that the kernel's effects and {@code result} need, in the order of writing. */
    public List<Value> liveValues(Value result) {
        return new Liveness(graph).of(result);
    }

    /**
     * Whether to pass this JDK method to {@link #call} rather than to lift its bytecode. It is pure and never throws.
     */
    public static boolean hasOwnForm(Callee callee) {
        return MathForms.knows(callee);
    }

    Value broadcast(Value value) {
        return value.isVarying() || lanes == 1 ? value : graph.pure(Op.BROADCAST, value.type(), true, 0, null, value);
    }

    Value laneIndex(Type type) {
        return graph.pure(Op.LANE_INDEX, type, true, 0, null);
    }

    /** An integer operation whose right operand is a constant. */
    Value binary(Op op, Value left, long right) {
        return binary(op, left, constant(op.shifts() ? Type.INT : left.type(), right));
    }

    private Logic logic() {
        if (logic == null) {
            logic = new Logic(this);
        }
        return logic;
    }
}
