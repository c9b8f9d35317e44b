package dev.parray.fusion.jit.emit;

import static dev.parray.fusion.jit.emit.KernelBody.kindOf;

import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Type;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;

/** The bytecode of uniform conditions: as branches where they steer, and as bit masks where they choose data. */
final class BranchCode {
    private final CodeBuilder code;
    private final KernelBody method;
    private final Placement schedule;

    BranchCode(CodeBuilder code, KernelBody method, Placement schedule) {
        this.schedule = schedule;
        this.code = code;
        this.method = method;
    }

    /** Jumps if the condition is {@code when}, and otherwise goes on. */
    void jump(IrValue condition, boolean when, Label target) {
        Op op = condition.op();
        boolean inline = schedule.isInline(condition);
        if (op == Op.NOT && inline) {
            jump(condition.operand(0), !when, target);
        } else if ((op == Op.AND || op == Op.OR) && inline) {
            jumpOnEither(condition, when, target);
        } else if (op.compares()) {
            compare(condition, when, target);
        } else {
            method.push(condition);
            code.branch(when ? Opcode.IFNE : Opcode.IFEQ, target);
        }
    }

    /** Leaves a comparison, a selection or a guarded load on the stack. */
    void write(IrValue value, ScalarCode scalars) {
        if (value.op() == Op.SELECT && !isBetterAsBranch(value)) {
            blend(value, scalars);
            return;
        }
        Label otherwise = code.newLabel();
        Label end = code.newLabel();
        if (value.op() == Op.SELECT) {
            jump(value.operand(0), false, otherwise);
            method.push(value.operand(1));
        } else if (value.op() == Op.GUARDED_LOAD) {
            jump(value.operand(2), false, otherwise);
            scalars.write(value);
        } else {
            compare(value, false, otherwise);
            code.iconst_1();
        }
        code.goto_(end).labelBinding(otherwise);
        if (value.op() == Op.SELECT) {
            method.push(value.operand(2));
        } else {
            scalars.constant(value.type(), 0);
        }
        code.labelBinding(end);
    }

    /** A shared operand is tested last: it is mostly the mask of live elements, which no processor predicts. */
    private void jumpOnEither(IrValue condition, boolean when, Label target) {
        int first = !schedule.isInline(condition.operand(0)) && schedule.isInline(condition.operand(1)) ? 1 : 0;
        boolean decides = condition.op() == Op.OR;
        Label skip = code.newLabel();
        jump(condition.operand(first), decides, decides == when ? target : skip);
        jump(condition.operand(1 - first), when, target);
        code.labelBinding(skip);
    }

    private void compare(IrValue comparison, boolean when, Label target) {
        Op op = comparison.op();
        Type type = comparison.operand(0).type();
        method.push(comparison.operand(0));
        method.push(comparison.operand(1));
        if (type == Type.OBJECT) {
            code.branch(when ? Opcode.IF_ACMPEQ : Opcode.IF_ACMPNE, target);
        } else if (type == Type.INT && op == Op.EQUAL) {
            code.branch(when ? Opcode.IF_ICMPEQ : Opcode.IF_ICMPNE, target);
        } else if (type == Type.INT && op == Op.LESS) {
            code.branch(when ? Opcode.IF_ICMPLT : Opcode.IF_ICMPGE, target);
        } else {
            order(op, type);
            Opcode ifTrue = op == Op.EQUAL ? Opcode.IFEQ : op == Op.LESS_OR_EQUAL ? Opcode.IFLE : Opcode.IFLT;
            Opcode ifFalse = op == Op.EQUAL ? Opcode.IFNE : op == Op.LESS_OR_EQUAL ? Opcode.IFGT : Opcode.IFGE;
            code.branch(when ? ifTrue : ifFalse, target);
        }
    }

    /** Replaces two numbers by the sign of their difference, which is positive for NaN. */
    private void order(Op op, Type type) {
        if (op == Op.BELOW) {
            ClassDesc number = ScalarCode.describe(type.javaClass());
            ClassDesc owner = type == Type.INT ? ConstantDescs.CD_Integer : ConstantDescs.CD_Long;
            code.invokestatic(owner, "compareUnsigned", MethodTypeDesc.of(ConstantDescs.CD_int, number, number));
        } else if (type == Type.LONG) {
            code.lcmp();
        } else if (type == Type.FLOAT) {
            code.fcmpg();
        } else {
            code.dcmpg();
        }
    }

    /** Whether the condition is likely to be predicted, or a branch would skip more work than it can cost. */
    private boolean isBetterAsBranch(IrValue select) {
        IrValue condition = select.operand(0);
        boolean replacesOneValue = condition.op() == Op.EQUAL
                && condition.operand(0) == select.operand(2)
                && condition.operand(1).isConstant();
        return select.type() == Type.OBJECT
                || condition.block().depth() == 0
                || schedule.steers(condition)
                || replacesOneValue
                || isSlow(select.operand(1))
                || isSlow(select.operand(2));
    }

    private boolean isSlow(IrValue value) {
        if (!schedule.isInline(value)) {
            return false;
        }
        Op op = value.op();
        boolean slow = op == Op.CALL
                || ((op == Op.DIVIDE || op == Op.REMAINDER) && !value.operand(1).isConstant());
        for (IrValue operand : value.operands()) {
            slow |= isSlow(operand);
        }
        return slow;
    }

    /** Computes {@code ifFalse ^ ((ifTrue ^ ifFalse) & -condition)} on the bits. */
    private void blend(IrValue select, ScalarCode scalars) {
        Type type = select.type();
        Type bits = type.integral();
        IrValue ifTrue = select.operand(1);
        IrValue ifFalse = select.operand(2);
        boolean fromZero = ifFalse.isConstant(0);
        method.push(select.operand(0));
        if (bits == Type.LONG) {
            code.i2l();
        }
        if (fromZero && type == bits && ifTrue.isConstant(1)) {
            return;
        }
        scalars.operate(Op.NEGATE, bits, bits);
        pushBits(ifTrue, scalars);
        if (fromZero) {
            scalars.operate(Op.AND, bits, bits);
        } else {
            int base = code.allocateLocal(kindOf(bits));
            pushBits(ifFalse, scalars);
            code.storeLocal(kindOf(bits), base).loadLocal(kindOf(bits), base);
            scalars.operate(Op.XOR, bits, bits);
            scalars.operate(Op.AND, bits, bits);
            code.loadLocal(kindOf(bits), base);
            scalars.operate(Op.XOR, bits, bits);
        }
        if (type != bits) {
            scalars.operate(Op.REINTERPRET, bits, type);
        }
    }

    private void pushBits(IrValue value, ScalarCode scalars) {
        method.push(value);
        if (value.type().isFloating()) {
            scalars.operate(Op.REINTERPRET, value.type(), value.type().integral());
        }
    }
}
