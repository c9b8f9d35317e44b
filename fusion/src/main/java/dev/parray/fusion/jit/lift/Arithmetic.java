package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Type;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;

/** The instructions that compute on numbers. */
final class Arithmetic {
    private Arithmetic() {}

    /** Pops the operands of an operator and gives its result. */
    static IrValue operate(Context context, Opcode opcode, MethodFrame frame, Lanes lanes) {
        Builder builder = context.builder;
        IrValue right = frame.popNumber();
        return switch (opcode) {
            case INEG, LNEG, FNEG, DNEG -> builder.negate(right);
            case IADD, LADD, FADD, DADD -> builder.add(frame.popNumber(), right);
            case ISUB, LSUB, FSUB, DSUB -> builder.subtract(frame.popNumber(), right);
            case IMUL, LMUL, FMUL, DMUL -> builder.multiply(frame.popNumber(), right);
            case IDIV, LDIV, FDIV, DDIV -> divide(context, Op.DIVIDE, frame.popNumber(), right, lanes);
            case IREM, LREM, FREM, DREM -> divide(context, Op.REMAINDER, frame.popNumber(), right, lanes);
            case ISHL, LSHL -> builder.binary(Op.SHIFT_LEFT, frame.popNumber(), right);
            case ISHR, LSHR -> builder.binary(Op.SHIFT_RIGHT, frame.popNumber(), right);
            case IUSHR, LUSHR -> builder.binary(Op.SHIFT_RIGHT_UNSIGNED, frame.popNumber(), right);
            case IAND, LAND -> context.conditions.bitwise(Op.AND, frame.popNumber(), right);
            case IOR, LOR -> context.conditions.bitwise(Op.OR, frame.popNumber(), right);
            case IXOR, LXOR -> context.conditions.bitwise(Op.XOR, frame.popNumber(), right);
            case FCMPL, DCMPL -> context.conditions.order(frame.popNumber(), right, -1);
            case LCMP, FCMPG, DCMPG -> context.conditions.order(frame.popNumber(), right, 1);
            default -> throw new IllegalArgumentException("not an operator: " + opcode);
        };
    }

    static IrValue convert(Builder builder, IrValue number, TypeKind kind) {
        return switch (kind) {
            case BYTE -> signExtend(builder, number, Byte.SIZE);
            case SHORT -> signExtend(builder, number, Short.SIZE);
            case CHAR -> builder.and(number, builder.of(Character.MAX_VALUE));
            case LONG -> builder.convert(number, Type.LONG);
            case FLOAT -> builder.convert(number, Type.FLOAT);
            case DOUBLE -> builder.convert(number, Type.DOUBLE);
            default -> builder.convert(number, Type.INT);
        };
    }

    private static IrValue signExtend(Builder builder, IrValue number, int bits) {
        IrValue distance = builder.of(Integer.SIZE - bits);
        return builder.binary(Op.SHIFT_RIGHT, builder.binary(Op.SHIFT_LEFT, number, distance), distance);
    }

    private static IrValue divide(Context context, Op op, IrValue dividend, IrValue divisor, Lanes lanes) {
        if (divisor.type().isFloating()) {
            return context.builder.binary(op, dividend, divisor);
        }
        if (divisor.isConstant(0)) {
            throw context.bail(lanes);
        }
        context.faults += divisor.isConstant() ? 0 : 1;
        return context.builder.divide(op, dividend, divisor, lanes.mask());
    }
}
