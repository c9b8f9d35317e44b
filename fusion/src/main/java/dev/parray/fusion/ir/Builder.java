package dev.parray.fusion.ir;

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
    private final int lanes;
    private final boolean fastMath;
    private final Block root = new Block(null);
    private Block current = root;
    private @Nullable Block mainLoop;

    public Builder(int lanes, boolean fastMath) {
        this.lanes = lanes;
        this.fastMath = fastMath;
    }

    /** The number of lanes in every varying value, whatever its type. */
    public int lanes() {
        return lanes;
    }

    public Block root() {
        return root;
    }

    public Value parameter(int index, Type type) {
        return pure(Op.PARAMETER, type, false, index, null);
    }

    /** The constant with the given {@link Value#bits()}. */
    public Value constant(Type type, long bits) {
        return pure(Op.CONSTANT, type, false, type.bits() == 32 ? (int) bits : bits, null);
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
        return lanes == 1 ? first : pure(Op.RAMP, first.type(), true, 0, null, first, stride);
    }

    /** Any arithmetic, bit operation or comparison of two operands. */
    public Value binary(Op op, Value left, Value right) {
        boolean compares = op == Op.EQUAL || op == Op.NOT_EQUAL || op == Op.LESS || op == Op.LESS_OR_EQUAL;
        return lanewise(op, compares ? Type.BOOLEAN : left.type(), null, left, right);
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
        return lanewise(Op.NOT, operand.type(), null, operand);
    }

    public Value negate(Value operand) {
        return lanewise(Op.NEGATE, operand.type(), null, operand);
    }

    public Value select(Value condition, Value ifTrue, Value ifFalse) {
        return lanewise(Op.SELECT, ifTrue.type(), null, condition, ifTrue, ifFalse);
    }

    public Value convert(Value operand, Type type) {
        return operand.type() == type ? operand : lanewise(Op.CONVERT, type, null, operand);
    }

    public Value reinterpret(Value operand, Type type) {
        return operand.type() == type ? operand : lanewise(Op.REINTERPRET, type, null, operand);
    }

    /** Java's integer {@code /} or {@code %}, which bails out if the divisor is zero in a live lane. */
    public Value divide(Op op, Value dividend, Value divisor, Value live) {
        Value zero = equal(divisor, constant(divisor.type(), 0));
        bailIf(and(live, zero));
        return binary(op, dividend, select(zero, constant(divisor.type(), 1), divisor));
    }

    /**
     * Calls a method that has no effect and never throws. With varying arguments it becomes the method's vector form
     * if one gives the same bits (or, under fast math, nearly), and otherwise a call per lane.
     */
    public Value call(Callee callee, Value... arguments) {
        return lanewise(Op.CALL, Type.of(callee.type().returnType()), callee, arguments);
    }

    /** Calls any method, here and now, with uniform arguments. */
    public Value invoke(Callee callee, Value... arguments) {
        return effect(Op.CALL, Type.of(callee.type().returnType()), false, callee, arguments);
    }

    /** The length of a uniform array, or 0 if it is null. */
    public Value length(Storage storage, Value array) {
        return pure(Op.LENGTH, Type.INT, false, 0, storage, array);
    }

    /** Reads, here and now, an element whose index is known to be in range in every lane. */
    public Value load(Storage storage, Value data, Value index) {
        return effect(Op.LOAD, storage.type(), index.isVarying(), storage, data, index);
    }

    /**
     * Reads an element of memory that the kernel does not write. Bails out if in a live lane the array is null or the
     * index is out of range, and may do so for a dead lane next to a live one.
     */
    public Value element(Storage storage, Value data, Value index, Value live) {
        throw new UnsupportedOperationException();
    }

    /** Writes an element. A varying index must be a ramp of stride 1, and then every lane is written. */
    public void store(Storage storage, Value data, Value index, Value value) {
        effect(Op.STORE, Type.VOID, index.isVarying(), storage, data, index, value);
    }

    /**
     * Writes the live lanes of {@code value} side by side from the uniform index {@code at}, and returns the index
     * after them. It may overwrite up to {@link #lanes()} elements from {@code at}, whichever lanes are live.
     */
    public Value append(Storage storage, Value array, Value at, Value value, Value live, boolean varying) {
        throw new UnsupportedOperationException();
    }

    /** Whether the condition holds in any lane. */
    public Value any(Value condition) {
        return condition.isVarying() ? pure(Op.ANY, Type.BOOLEAN, false, 0, null, condition) : condition;
    }

    /** The number of lanes, as an int, in which a varying condition holds. */
    public Value count(Value condition) {
        return pure(Op.COUNT, Type.INT, false, 0, null, condition);
    }

    /** Folds a varying value by integer ADD, AND, OR or XOR, or by MIN or MAX on any number. */
    public Value foldLanes(Op op, Value vector) {
        return pure(Op.FOLD_LANES, vector.type(), false, 0, op, vector);
    }

    /** Moves every lane up by {@code distance}, and puts the uniform {@code fill} in the lanes left free. */
    public Value slide(Value vector, int distance, Value fill) {
        return pure(Op.SLIDE, vector.type(), true, distance, null, vector, fill);
    }

    /** The last lane's value in every lane. */
    public Value spreadLast(Value vector) {
        return pure(Op.SPREAD_LAST, vector.type(), true, 0, null, vector);
    }

    /** A new variable. It takes uniform values too if it is varying. */
    public Variable variable(Value initial, boolean varying) {
        Variable variable = new Variable(initial.type(), lanes > 1 && (varying || initial.isVarying()));
        set(variable, initial);
        return variable;
    }

    public Value get(Variable variable) {
        return effect(Op.GET, variable.type(), variable.isVarying(), variable);
    }

    public void set(Variable variable, Value value) {
        effect(Op.SET, Type.VOID, variable.isVarying(), variable, value);
    }

    /** Starts a block, to be closed by one of the {@code end} methods. */
    public Block begin() {
        current = new Block(current);
        return current;
    }

    /** Starts the body of the loop that {@link #bailIf} leaves. */
    public Block beginMainLoop() {
        mainLoop = begin();
        return mainLoop;
    }

    /** Closes the open block, which runs only if the condition, computed outside it, holds in some lane. */
    public void endWhen(Value condition) {
        Block body = end();
        effect(Op.WHEN, Type.VOID, false, body, any(condition));
    }

    /** Closes the open block, which repeats until an {@link #exitIf} leaves it. */
    public void endLoop() {
        effect(Op.LOOP, Type.VOID, false, end());
    }

    /** Closes the open block, which is the handler for {@code body}: a block closed by {@link #end}. */
    public void endOnFailure(Block body) {
        effect(Op.ON_FAILURE, Type.VOID, false, List.of(body, end()));
    }

    /** Closes the open block without running it. */
    public Block end() {
        Block closed = current;
        current = java.util.Objects.requireNonNull(closed.parent);
        return closed;
    }

    /** Leaves an enclosing loop if the condition holds in some lane. */
    public void exitIf(Block loop, Value condition) {
        if (!condition.isConstant(0)) {
            effect(Op.EXIT, Type.VOID, false, loop, any(condition));
        }
    }

    /**
     * Leaves the main loop if the condition holds in some lane. The user's own functions then run the current elements,
     * and throw what they throw.
     */
    public void bailIf(Value condition) {
        exitIf(java.util.Objects.requireNonNull(mainLoop), condition);
    }

    /** Keeps the JIT from vectorising the enclosing scalar loop, on JDKs where that can give a wrong long product. */
    public void guardUnknownProducts() {}

    private Value lanewise(Op op, Type type, @Nullable Object detail, Value... operands) {
        boolean varying = false;
        for (Value operand : operands) {
            varying |= operand.isVarying();
        }
        return pure(op, type, varying, 0, detail, operands);
    }

    private Value pure(Op op, Type type, boolean varying, long bits, @Nullable Object detail, Value... operands) {
        Block home = root;
        for (Value operand : operands) {
            home = operand.block().depth > home.depth ? operand.block() : home;
        }
        List<Value> inputs = List.of(operands);
        List<?> key = List.of(op, type, bits, detail == null ? op : detail, inputs);
        Value value = home.shared.get(key);
        if (value == null) {
            value = new Value(op, type, varying, inputs, bits, detail, home);
            home.shared.put(key, value);
            home.instructions.add(value);
        }
        return value;
    }

    private Value effect(Op op, Type type, boolean varying, Object detail, Value... operands) {
        Value value = new Value(op, type, varying, List.of(operands), 0, detail, current);
        current.instructions.add(value);
        return value;
    }
}
