package dev.parray.fusion.simd;

import dev.parray.fusion.ir.Value;
import java.lang.classfile.Label;
import java.util.function.Consumer;

/** What vector code needs from the method that it is written into. */
public interface Operands {
    /** Leaves a value on the stack: a scalar if it is uniform, and otherwise a vector or a mask. */
    void push(Value value);

    /** Whether {@link #push} computes the value, rather than reading a local. */
    boolean isInline(Value value);

    /** Jumps if the uniform condition is {@code when}. */
    void jump(Value condition, boolean when, Label target);

    /** Writes the scalar form of a varying value, whose operands {@code pushLane} leaves on the stack. */
    void writeScalar(Value value, Consumer<Value> pushLane);
}
