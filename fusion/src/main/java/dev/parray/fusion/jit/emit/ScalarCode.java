package dev.parray.fusion.jit.emit;

import static dev.parray.fusion.jit.emit.KernelBody.kindOf;

import dev.parray.fusion.jit.ir.Callee;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Locale;
import java.util.function.Consumer;

/** The bytecode of uniform arithmetic, calls and memory accesses. */
final class ScalarCode {
    private final CodeBuilder code;
    private final Consumer<IrValue> push;

    ScalarCode(CodeBuilder code, Consumer<IrValue> push) {
        this.code = code;
        this.push = push;
    }

    void write(IrValue value) {
        switch (value.op()) {
            case CONSTANT -> constant(value.type(), value.bits());
            case PARAMETER -> code.loadLocal(kindOf(value.type()), code.parameterSlot((int) value.bits()));
            case CALL -> call(value, (Callee) value.detail());
            case LENGTH -> length(value, (Storage) value.detail());
            case LOAD, GUARDED_LOAD, STORE -> access(value, (Storage) value.detail());
            default -> {
                for (IrValue operand : value.operands()) {
                    push.accept(operand);
                }
                operate(value.op(), value.operand(0).type(), value.type());
            }
        }
    }

    void constant(Type type, long bits) {
        switch (type) {
            case LONG -> code.loadConstant(bits);
            case FLOAT, DOUBLE -> floatingConstant(type, bits);
            case OBJECT -> code.aconst_null();
            default -> code.loadConstant((int) bits);
        }
    }

    /** Applies an operation to the operands on the stack, the first of which has the type {@code from}. */
    void operate(Op op, Type from, Type to) {
        switch (op) {
            case CONVERT -> code.conversion(kindOf(from), kindOf(to));
            case REINTERPRET -> reinterpret(from, to);
            case MIN, MAX -> {
                ClassDesc type = describe(to.javaClass());
                code.invokestatic(
                        describe(Math.class), op == Op.MIN ? "min" : "max", MethodTypeDesc.of(type, type, type));
            }
            case NOT -> code.iconst_1().ixor();
            default -> {
                char prefix = to == Type.BOOLEAN ? 'I' : to.name().charAt(0);
                code.with(OperatorInstruction.of(opcode(prefix + mnemonic(op))));
            }
        }
    }

    /** {@code Opcode.valueOf} would bring in reflection on a cold start. */
    private static Opcode opcode(String name) {
        for (Opcode opcode : Opcode.values()) {
            if (opcode.name().equals(name)) {
                return opcode;
            }
        }
        throw new IllegalArgumentException("No instruction " + name);
    }

    private static String mnemonic(Op op) {
        return switch (op) {
            case SHIFT_LEFT -> "SHL";
            case SHIFT_RIGHT -> "SHR";
            case SHIFT_RIGHT_UNSIGNED -> "USHR";
            case SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, NEGATE -> op.name().substring(0, 3);
            default -> op.name();
        };
    }

    /** The constant pool keeps only one NaN, so a NaN is made from its bits. */
    private void floatingConstant(Type type, long bits) {
        double number = type == Type.FLOAT ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
        if (Double.isNaN(number)) {
            constant(type.integral(), bits);
            reinterpret(type.integral(), type);
        } else if (type == Type.FLOAT) {
            code.loadConstant((float) number);
        } else {
            code.loadConstant(number);
        }
    }

    private void reinterpret(Type from, Type to) {
        String name = switch (to) {
            case INT -> "floatToRawIntBits";
            case LONG -> "doubleToRawLongBits";
            case FLOAT -> "intBitsToFloat";
            default -> "longBitsToDouble";
        };
        ClassDesc owner = to.bits() == Float.SIZE ? ConstantDescs.CD_Float : ConstantDescs.CD_Double;
        code.invokestatic(owner, name, MethodTypeDesc.of(describe(to.javaClass()), describe(from.javaClass())));
    }

    private void call(IrValue call, Callee callee) {
        Class<?> owner = callee.owner();
        int next = 0;
        if (!callee.isStatic()) {
            // An interface call checks its receiver itself.
            pushAs(call.operand(next++), owner.isInterface() ? Object.class : owner);
        }
        for (Class<?> parameter : callee.type().parameterArray()) {
            pushAs(call.operand(next++), parameter);
        }
        Opcode opcode = callee.isStatic()
                ? Opcode.INVOKESTATIC
                : owner.isInterface() ? Opcode.INVOKEINTERFACE : Opcode.INVOKEVIRTUAL;
        MethodTypeDesc type = MethodTypeDesc.ofDescriptor(callee.type().toMethodDescriptorString());
        code.invoke(opcode, describe(owner), callee.name(), type, owner.isInterface());
    }

    private void length(IrValue length, Storage storage) {
        Label absent = code.newLabel();
        Label end = code.newLabel();
        pushData(length.operand(0), storage);
        code.dup().ifnull(absent);
        if (storage.isSegment()) {
            code.invokeinterface(describe(MemorySegment.class), "byteSize", MethodTypeDesc.of(ConstantDescs.CD_long));
            code.loadConstant(Integer.numberOfTrailingZeros(storage.bytes())).lushr();
        } else {
            code.arraylength();
        }
        code.goto_(end).labelBinding(absent).pop();
        constant(length.type(), 0);
        code.labelBinding(end);
    }

    private void access(IrValue access, Storage storage) {
        boolean stores = access.op() == Op.STORE;
        pushData(access.operand(0), storage);
        if (storage.isSegment()) {
            accessSegment(access, storage, stores);
        } else if (stores) {
            push.accept(access.operand(1));
            push.accept(access.operand(2));
            code.arrayStore(TypeKind.from(storage.component()));
        } else {
            push.accept(access.operand(1));
            code.arrayLoad(TypeKind.from(storage.component()));
        }
        if (!stores && storage.isUnsignedByte()) {
            code.loadConstant(0xFF).iand();
        }
    }

    private void accessSegment(IrValue access, Storage storage, boolean stores) {
        String name = storage.component().getName();
        String upper = name.toUpperCase(Locale.ROOT);
        ClassDesc layout = describe(ValueLayout.class).nested("Of" + upper.charAt(0) + name.substring(1));
        ClassDesc element = describe(storage.component());
        code.getstatic(
                describe(ValueLayout.class), "JAVA_" + upper + (storage.bytes() > 1 ? "_UNALIGNED" : ""), layout);
        push.accept(access.operand(1));
        code.loadConstant((long) storage.bytes()).lmul();
        if (stores) {
            push.accept(access.operand(2));
            if (storage.bytes() == 1) {
                code.i2b();
            }
        }
        MethodTypeDesc type = stores
                ? MethodTypeDesc.of(ConstantDescs.CD_void, layout, ConstantDescs.CD_long, element)
                : MethodTypeDesc.of(element, layout, ConstantDescs.CD_long);
        code.invokeinterface(describe(MemorySegment.class), stores ? "set" : "get", type);
    }

    private void pushData(IrValue data, Storage storage) {
        pushAs(data, storage.container());
    }

    private void pushAs(IrValue value, Class<?> type) {
        push.accept(value);
        if (!type.isPrimitive() && type != Object.class) {
            code.checkcast(describe(type));
        }
    }

    static ClassDesc describe(Class<?> type) {
        return ClassDesc.ofDescriptor(type.descriptorString());
    }
}
