package dev.parray.fusion.jit.ir;

import java.util.List;

/**
 * The processor that vector code is written for: what its JIT does well, and what is better done another way.
 *
 * @param vectorBits the width of the widest vector that every element type can use, or 0 for scalar code only
 */
public record Cpu(int vectorBits, boolean isArm) {
    public static final Cpu SCALAR = new Cpu(0, false);

    /** The width of the widest varying value, which is at least that of an int. */
    public static int widestBits(List<IrValue> values) {
        int widest = Integer.SIZE;
        for (IrValue value : values) {
            if (value.isVarying()) {
                IrValue stored = value.op() == Op.STORE ? value.operand(2) : value;
                widest = Math.max(widest, stored.type().bits());
            }
        }
        return widest;
    }

    /** The most lanes with which the widest live value of this code still fits one vector. */
    public int lanesFor(Builder built) {
        return vectorBits / widestBits(built.liveValues());
    }

    /** Whether vectors of longs convert to and from floating point, and have abs, min and max. AVX2 lacks these. */
    public boolean hasAllLongInstructions() {
        return vectorBits >= 512 || isArm;
    }

    /** Whether the JIT keeps masks of this many lanes in registers. On x86 it has none of two lanes. */
    public boolean hasMasks(int lanes) {
        return lanes > 2 || isArm;
    }

    /** Whether the JIT compresses vectors of this width in registers. */
    public boolean compresses(int bits) {
        return bits >= (vectorBits >= 512 ? 128 : 256);
    }

    /** Whether the JDK's vector library has {@code pow}. Below this width the Vector API boxes and calls the scalar one. */
    public boolean hasVectorPower() {
        return vectorBits >= 512 || isArm;
    }

    /** Whether a gather beats a scalar load for each of this many lanes. */
    public boolean gathers(int lanes) {
        return lanes >= 4 && vectorBits >= 256;
    }
}
