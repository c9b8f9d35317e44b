package dev.parray.fusion.jit.ir;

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

    private final Cpu cpu;
    private final int lanes;
    private final Algebra algebra = new Algebra(this);
    private @Nullable Logic logic;

    public Builder(Cpu cpu, int lanes, boolean fastMath) {
        this.cpu = cpu;
        this.lanes = lanes;
        this.fastMath = fastMath;
        this.bitMasks = lanes == 1 || cpu.hasMasks(lanes) ? null : new BitMasks(this);
    }

    /** A builder of code with one lane, which is the same for every processor. */
    public static Builder scalar() {
        return new Builder(Cpu.SCALAR, 1, false);
    }

    public Cpu cpu() {
        return cpu;
    }

    /** The number of lanes in every varying value, whatever its type. */
    public int lanes() {
        return lanes;
    }

    public Block root() {
        return graph.root;
    }

    public IrValue parameter(int index, Type type) {
        return graph.pure(Op.PARAMETER, type, false, index, null);
    }

    /** The constant with the given {@link IrValue#bits()}. */
    public IrValue constant(Type type, long bits) {
        return graph.pure(Op.CONSTANT, type, false, type.bits() == 32 ? (int) bits : bits, null);
    }

    public IrValue of(boolean value) {
        return constant(Type.BOOLEAN, value ? 1 : 0);
    }

    public IrValue of(int value) {
        return constant(Type.INT, value);
    }

    public IrValue of(long value) {
        return constant(Type.LONG, value);
    }

    public IrValue of(float value) {
        return constant(Type.FLOAT, Float.floatToRawIntBits(value));
    }

    public IrValue of(double value) {
        return constant(Type.DOUBLE, Double.doubleToRawLongBits(value));
    }

    /** {@code first + k * stride} in lane {@code k}. Sums, products and narrowings of a ramp stay ramps. */
    public IrValue ramp(IrValue first, IrValue stride) {
        if (lanes == 1 || stride.isConstant(0)) {
            return first;
        }
        IrValue offsets = multiply(laneIndex(first.type()), stride);
        Counter counter = first.block().counter;
        IrValue carried = counter == null ? null : counter.carry(first, offsets);
        return graph.pure(
                Op.RAMP, first.type(), true, 0, null, first, stride, carried != null ? carried : add(offsets, first));
    }

    /** Any arithmetic, bit operation or comparison of two operands. */
    public IrValue binary(Op op, IrValue left, IrValue right) {
        if (op.shifts() ? right.type() != Type.INT : left.type() != right.type()) {
            throw new IllegalArgumentException(op + " of " + left.type() + " and " + right.type());
        }
        if (op == Op.NOT_EQUAL) {
            return not(equal(left, right));
        }
        return left.type() == Type.BOOLEAN ? logic().binary(op, left, right) : algebra.binary(op, left, right);
    }

    public IrValue add(IrValue left, IrValue right) {
        return binary(Op.ADD, left, right);
    }

    public IrValue subtract(IrValue left, IrValue right) {
        return binary(Op.SUBTRACT, left, right);
    }

    public IrValue multiply(IrValue left, IrValue right) {
        return binary(Op.MULTIPLY, left, right);
    }

    public IrValue and(IrValue left, IrValue right) {
        return binary(Op.AND, left, right);
    }

    public IrValue or(IrValue left, IrValue right) {
        return binary(Op.OR, left, right);
    }

    public IrValue equal(IrValue left, IrValue right) {
        return binary(Op.EQUAL, left, right);
    }

    public IrValue less(IrValue left, IrValue right) {
        return binary(Op.LESS, left, right);
    }

    public IrValue not(IrValue operand) {
        return operand.type() == Type.BOOLEAN ? logic().not(operand) : binary(Op.XOR, operand, -1);
    }

    public IrValue negate(IrValue operand) {
        return algebra.negate(operand);
    }

    public IrValue select(IrValue condition, IrValue ifTrue, IrValue ifFalse) {
        if (ifTrue.type() != ifFalse.type()) {
            throw new IllegalArgumentException("SELECT of " + ifTrue.type() + " and " + ifFalse.type());
        }
        return ifTrue.type() == Type.BOOLEAN
                ? or(and(condition, ifTrue), and(not(condition), ifFalse))
                : algebra.select(condition, ifTrue, ifFalse);
    }

    public IrValue convert(IrValue operand, Type type) {
        return operand.type() == type ? operand : algebra.convert(operand, type);
    }

    public IrValue reinterpret(IrValue operand, Type type) {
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
    public IrValue divide(Op op, IrValue dividend, IrValue divisor, IrValue live) {
        IrValue zero = equal(divisor, constant(divisor.type(), 0));
        bailIf(and(zero, live));
        return binary(op, dividend, select(zero, constant(divisor.type(), 1), divisor));
    }

    /**
     * Calls a method that has no effect and never throws. With varying arguments it becomes the method's vector form
     * if one gives the same bits (or, under fast math, nearly), and otherwise a call per lane.
     */
    public IrValue call(Callee callee, IrValue... arguments) {
        return Graph.anyVaries(arguments)
                ? new MathForms(this).call(callee, arguments)
                : graph.lanewise(Op.CALL, Type.of(callee.type().returnType()), callee, arguments);
    }

    /** Calls any method, here and now, with uniform arguments. */
    public IrValue invoke(Callee callee, IrValue... arguments) {
        if (Graph.anyVaries(arguments)) {
            throw new IllegalArgumentException("A varying argument of " + callee.name());
        }
        return graph.effect(Op.CALL, Type.of(callee.type().returnType()), false, callee, arguments);
    }

    /** The length of a uniform array, or 0 if it is null. */
    public IrValue length(Storage storage, IrValue array) {
        return graph.pure(Op.LENGTH, storage.indexType(), false, 0, storage, array);
    }

    /** Reads, here and now, an element whose index is known to be in range in every lane. */
    public IrValue load(Storage storage, IrValue data, IrValue index) {
        return new Memory(this, storage, data).load(index);
    }

    /**
     * Reads an element of memory that the kernel does not write. Bails out if in a live lane the array is null or the
     * index is out of range, and may do so for a dead lane next to a live one.
     */
    public IrValue element(Storage storage, IrValue data, IrValue index, IrValue live) {
        return new Memory(this, storage, data).element(index, live);
    }

    /** Writes an element. A varying index must be a ramp of stride 1, and then every lane is written. */
    public void store(Storage storage, IrValue data, IrValue index, IrValue value) {
        new Memory(this, storage, data).store(index, value);
    }

    /**
     * Writes the live lanes of {@code value} side by side from the uniform index {@code at}, and returns the index
     * after them. It may overwrite up to {@link #lanes()} elements from {@code at}, whichever lanes are live.
     */
    public IrValue append(Storage storage, IrValue array, IrValue at, IrValue value, IrValue live, boolean varying) {
        return new Memory(this, storage, array).append(at, value, live, varying && lanes > 1);
    }

    /** Whether the condition holds in any lane. */
    public IrValue any(IrValue condition) {
        return condition.isVarying() ? new CrossLane(this).any(condition) : condition;
    }

    /** The number of lanes, as an int, in which a varying condition holds. */
    public IrValue count(IrValue condition) {
        return condition.isVarying() ? new CrossLane(this).count(condition) : select(condition, of(lanes), of(0));
    }

    /** Folds a varying value by integer ADD, AND, OR or XOR, or by MIN or MAX on any number. */
    public IrValue foldLanes(Op op, IrValue vector) {
        return lanes == 1 ? vector : new CrossLane(this).fold(op, broadcast(vector));
    }

    /**
     * Moves the lanes of each {@code group} up by {@code distance}, and puts the uniform {@code fill} in those left
     * free.
     */
    public IrValue slide(IrValue vector, int distance, int group, IrValue fill) {
        return distance >= group ? fill : new CrossLane(this).slide(vector, distance, group, fill);
    }

    /** One lane's value in every lane. */
    public IrValue spread(IrValue vector, int lane) {
        return new CrossLane(this).spread(vector, lane);
    }

    /** One lane's value, as a uniform one. */
    public IrValue lane(IrValue vector, int lane) {
        return new CrossLane(this).lane(vector, lane);
    }

    /** The lanes of {@code lower} that are below {@code lane}, and the others of {@code upper}. */
    public IrValue splice(IrValue lower, int lane, IrValue upper) {
        return select(binary(Op.LESS, laneIndex(lower.type().integral()), lane), lower, upper);
    }

    /** A new variable. It takes uniform values too if it is varying. */
    public Variable variable(IrValue initial, boolean varying) {
        Variable variable = new Variable(initial.type(), lanes > 1 && (varying || initial.isVarying()));
        set(variable, initial);
        return variable;
    }

    public IrValue get(Variable variable) {
        if (bitMasks != null && variable.isMask()) {
            return bitMasks.conditionOf(graph.effect(Op.GET, Type.LONG, true, variable));
        }
        return graph.effect(Op.GET, variable.type(), variable.isVarying(), variable);
    }

    public void set(Variable variable, IrValue value) {
        if (value.type() != variable.type() || (value.isVarying() && !variable.isVarying())) {
            throw new IllegalArgumentException("A " + (value.isVarying() ? "varying " : "uniform ") + value.type()
                    + " does not fit this variable of type " + variable.type());
        }
        IrValue held = bitMasks != null && variable.isMask() ? bitMasks.bitsOf(value) : value;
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
    public IrValue countRounds(Variable counter, int step, boolean hidesStep) {
        graph.current.counter = new Counter(this, counter, step, hidesStep);
        return graph.current.counter.current();
    }

    /** Closes the open block, which runs only if the condition, computed outside it, holds in some lane. */
    public void endWhen(IrValue condition) {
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
    public void exitIf(Block loop, IrValue condition) {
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
    public void bailIf(IrValue condition) {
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
        for (IrValue value : liveValues()) {
            size += Weights.of(value);
        }
        return size;
    }

    /** How many values have been written, live or not. */
    public int written() {
        return graph.values.size();
    }

    /** The values after the first {@code count}, until the next is written. */
    public List<IrValue> writtenSince(int count) {
        return graph.values.subList(count, written());
    }

    /** Whether neighbouring elements fill a vector, and so are read by one load. */
    public boolean loadsNeighbours(Storage storage) {
        return lanes * storage.bytes() >= Memory.MIN_VECTOR_BYTES;
    }

    /** Whether fast math would give a vector form to a method that this kernel calls for each lane. */
    public boolean hasFastForm(Callee callee) {
        return !fastMath && callee.owner() == Math.class && Intrinsic.ofMethod(callee.name()) != null;
    }

    /** The values that matter if any root value may be the result, in the order of writing. */
    public List<IrValue> liveValues() {
        return new Liveness(graph).ofAnyResult();
    }

    /** The values that the kernel's effects and {@code result} need, in the order of writing. */
    public List<IrValue> liveValues(IrValue result) {
        return new Liveness(graph).of(result);
    }

    /**
     * Whether to pass this JDK method to {@link #call} rather than to lift its bytecode. It is pure and never throws.
     */
    public static boolean hasOwnForm(Callee callee) {
        return MathForms.knows(callee);
    }

    IrValue broadcast(IrValue value) {
        return value.isVarying() || lanes == 1 ? value : graph.pure(Op.BROADCAST, value.type(), true, 0, null, value);
    }

    IrValue laneIndex(Type type) {
        return graph.pure(Op.LANE_INDEX, type, true, 0, null);
    }

    /** An integer operation whose right operand is a constant. */
    IrValue binary(Op op, IrValue left, long right) {
        return binary(op, left, constant(op.shifts() ? Type.INT : left.type(), right));
    }

    private Logic logic() {
        if (logic == null) {
            logic = new Logic(this);
        }
        return logic;
    }
}
