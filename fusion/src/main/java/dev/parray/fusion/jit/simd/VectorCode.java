package dev.parray.fusion.jit.simd;

import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.Cpu;
import dev.parray.fusion.jit.ir.Intrinsic;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Type;
import java.lang.classfile.CodeBuilder;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * The bytecode of varying values. It calls the Vector API's most general methods straight from the kernel, where each
 * call site sees one class, and not the convenient ones, whose inner call sites are shared by every species.
 */
public final class VectorCode {
    /** The operations whose methods do not return their receiver's class. */
    private static final Set<Op> FRESH =
            EnumSet.of(Op.LANE_INDEX, Op.LOAD, Op.GUARDED_LOAD, Op.CONVERT, Op.REINTERPRET);

    private final CodeBuilder code;
    private final OperandStack operands;
    private final Species species;
    private final VectorMemory memory;

    /** The element type whose species each mask has. */
    private final Map<Object, Type> maskTypes = new HashMap<>();

    private final Type widest;

    /** Prepares to write some of the {@code live} values, which are in the order of writing. */
    public VectorCode(CodeBuilder code, OperandStack operands, Builder builder, List<IrValue> live) {
        this.code = code;
        this.operands = operands;
        this.species = new Species(code, builder.lanes());
        this.memory = new VectorMemory(code, operands, species, this, live, builder.cpu());
        this.widest = Cpu.widestBits(live) == Long.SIZE ? Type.LONG : Type.INT;
        for (IrValue value : live) {
            if (value.isVarying() && value.type() == Type.BOOLEAN) {
                maskTypes.put(value, chooseMaskType(value));
            }
        }
    }

    /** Writes what comes before the kernel's first value. */
    public void writeEntry() {
        memory.allocateScratch();
    }

    /** Leaves a varying value on the stack, or a uniform one that is made from a vector. */
    public void write(IrValue value) {
        Op op = value.op();
        if (op == Op.LOAD || op == Op.GUARDED_LOAD || op == Op.STORE || value.runsLaneByLane()) {
            memory.write(value);
        } else if (op.compares()) {
            compare(value, operatorOf(op));
        } else if (value.type() == Type.BOOLEAN || op == Op.COUNT) {
            onMasks(value);
        } else {
            onNumbers(
                    value,
                    value.type().javaClass(),
                    Species.vectorOf(value.type().javaClass()));
        }
        if (FRESH.contains(op) || (value.type() != Type.VOID && value.runsLaneByLane())) {
            pin(value);
        }
    }

    /** Leaves a value on the stack in the form in which a varying variable holds it. */
    public void pushForVariable(IrValue value) {
        if (value.type() == Type.BOOLEAN) {
            pushMask(value, widest);
        } else {
            pushVector(value);
        }
    }

    /** Tells the JIT the exact class of the varying value on the stack. */
    public void pin(IrValue value) {
        if (value.type() == Type.BOOLEAN) {
            species.pinMask(maskType(value).javaClass());
        } else {
            species.pinVector(value.type().javaClass());
        }
    }

    /** Leaves a vector on the stack whose methods can be called. */
    void pushVector(IrValue value) {
        pushArgument(value);
        if (!value.isVarying()) {
            pin(value);
        }
    }

    private void pushArgument(IrValue value) {
        if (value.isVarying()) {
            operands.push(value);
        } else {
            Class<?> element = value.type().javaClass();
            Class<?> vector = Species.vectorOf(element);
            species.push(element);
            operands.push(value);
            species.callStatic(vector, "broadcast", vector, VectorSpecies.class, element);
        }
    }

    private void pushMask(IrValue condition, Type type) {
        if (!condition.isVarying()) {
            species.push(type.javaClass());
            operands.push(condition);
            species.call(VectorSpecies.class, "maskAll", VectorMask.class, boolean.class);
            species.pinMask(type.javaClass());
            return;
        }
        operands.push(condition);
        if (maskType(condition) != type) {
            species.push(type.javaClass());
            species.call(VectorMask.class, "cast", VectorMask.class, VectorSpecies.class);
            species.pinMask(type.javaClass());
        }
    }

    private Type maskType(IrValue mask) {
        return maskTypes.getOrDefault(mask, widest);
    }

    private Type chooseMaskType(IrValue mask) {
        Op op = mask.op();
        if (op.compares()) {
            return mask.operand(0).type();
        }
        if (op == Op.AND || op == Op.OR || op == Op.XOR || op == Op.NOT) {
            return maskType(mask.operand(mask.operand(0).isVarying() ? 0 : 1));
        }
        return widest;
    }

    private void compare(IrValue comparison, String operator) {
        pushVector(comparison.operand(0));
        species.pushOperator(operator);
        pushArgument(comparison.operand(1));
        species.call(Vector.class, "compare", VectorMask.class, VectorOperators.Comparison.class, Vector.class);
    }

    private void onMasks(IrValue value) {
        Op op = value.op();
        IrValue first = value.operand(0);
        Type type = maskType(value.isVarying() ? value : first);
        if (op == Op.NOT && hasOpposite(first) && operands.isInline(first)) {
            compare(first, first.op() == Op.EQUAL ? "NE" : first.op() == Op.LESS ? "GE" : "UGE");
            return;
        }
        pushMask(first, type);
        switch (op) {
            case BROADCAST -> {}
            case ANY -> species.call(VectorMask.class, "anyTrue", boolean.class);
            case COUNT -> species.call(VectorMask.class, "trueCount", int.class);
            case NOT -> species.call(VectorMask.class, "not", VectorMask.class);
            default -> {
                pushMask(value.operand(1), type);
                String name = op == Op.AND ? "and" : op == Op.OR ? "or" : "xor";
                species.call(VectorMask.class, name, VectorMask.class, VectorMask.class);
            }
        }
    }

    private static boolean hasOpposite(IrValue mask) {
        return mask.op() == Op.EQUAL
                || (mask.op().compares() && mask.operand(0).type().isIntegral());
    }

    private void onNumbers(IrValue value, Class<?> element, Class<?> vector) {
        switch (value.op()) {
            case LANE_INDEX -> {
                species.push(element);
                species.callStatic(vector, "zero", vector, VectorSpecies.class);
                code.iconst_1();
                species.call(vector, "addIndex", vector, int.class);
            }
            case BROADCAST -> pushVector(value.operand(0));
            case RAMP -> pushVector(value.operand(2));
            case SELECT -> {
                pushVector(value.operand(2));
                pushArgument(value.operand(1));
                pushMask(value.operand(0), value.type());
                species.call(vector, "blend", vector, Vector.class, VectorMask.class);
            }
            case CONVERT -> {
                pushVector(value.operand(0));
                species.convert(value.operand(0).type().javaClass(), element);
            }
            case REINTERPRET -> {
                pushVector(value.operand(0));
                String name = vector.getSimpleName().replace("Vector", "s");
                species.call(Vector.class, "reinterpretAs" + name, vector);
            }
            case SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_UNSIGNED -> shift(value, element, vector);
            case COMPRESS -> {
                pushVector(value.operand(0));
                pushMask(value.operand(1), value.type());
                species.call(vector, "compress", vector, VectorMask.class);
            }
            case PERMUTE -> {
                pushVector(value.operand(1));
                pushVector(value.operand(0));
                species.call(vector, "selectFrom", vector, Vector.class);
            }
            case LANE -> {
                pushVector(value.operand(0));
                code.loadConstant((int) value.bits());
                species.call(vector, "lane", element, int.class);
            }
            case FOLD_LANES -> {
                pushVector(value.operand(0));
                species.pushOperator(operatorOf((Op) value.detail()));
                species.call(vector, "reduceLanes", element, VectorOperators.Associative.class);
            }
            case INTRINSIC -> lanewise(vector, ((Intrinsic) value.detail()).name(), value.operands());
            default -> lanewise(vector, operatorOf(value.op()), value.operands());
        }
    }

    private void lanewise(Class<?> vector, String operator, List<IrValue> inputs) {
        pushVector(inputs.get(0));
        species.pushOperator(operator);
        for (IrValue input : inputs.subList(1, inputs.size())) {
            pushArgument(input);
        }
        switch (inputs.size()) {
            case 1 -> species.call(vector, "lanewise", vector, VectorOperators.Unary.class);
            case 2 -> species.call(vector, "lanewise", vector, VectorOperators.Binary.class, Vector.class);
            default ->
                species.call(vector, "lanewise", vector, VectorOperators.Ternary.class, Vector.class, Vector.class);
        }
    }

    private void shift(IrValue shift, Class<?> element, Class<?> vector) {
        IrValue count = shift.operand(1);
        pushVector(shift.operand(0));
        species.pushOperator(operatorOf(shift.op()));
        operands.push(count);
        if (count.type() != shift.type() && count.isVarying()) {
            species.convert(int.class, long.class);
        } else if (count.type() != shift.type()) {
            code.i2l();
        }
        species.call(
                vector, "lanewise", vector, VectorOperators.Binary.class, count.isVarying() ? Vector.class : element);
    }

    private static String operatorOf(Op op) {
        return switch (op) {
            case SUBTRACT -> "SUB";
            case MULTIPLY -> "MUL";
            case DIVIDE -> "DIV";
            case NEGATE -> "NEG";
            case SHIFT_LEFT -> "LSHL";
            case SHIFT_RIGHT -> "ASHR";
            case SHIFT_RIGHT_UNSIGNED -> "LSHR";
            case EQUAL -> "EQ";
            case LESS -> "LT";
            case LESS_OR_EQUAL -> "LE";
            case BELOW -> "ULT";
            default -> op.name();
        };
    }
}
