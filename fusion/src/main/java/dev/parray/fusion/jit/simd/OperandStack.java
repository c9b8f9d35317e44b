package dev.parray.fusion.jit.simd;

import dev.parray.fusion.jit.ir.IrValue;
import java.lang.classfile.Label;
import java.util.function.Consumer;

/** What vector code needs from the method that it is written into. */
public interface OperandStack {
    /** Leaves a value on the stack: a scalar if it is uniform, and otherwise a vector or a mask. */
    void push(IrValue value);

    /** Whether {@link #push} computes the value, rather than reading a local. */
    boolean isInline(IrValue value);

    /** Jumps if the uniform condition is {@code when}. */
    void jump(IrValue condition, boolean when, Label target);

    /** Writes the scalar form of a varying value, whose operands {@code pushLane} leaves on the stack. */
    void writeScalar(IrValue value, Consumer<IrValue> pushLane);
}
