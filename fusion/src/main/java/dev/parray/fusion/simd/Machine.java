package dev.parray.fusion.simd;

import dev.parray.fusion.ir.Builder;
import dev.parray.fusion.ir.Op;
import dev.parray.fusion.ir.Value;
import java.util.List;
import jdk.incubator.vector.VectorShape;
import org.jspecify.annotations.Nullable;

/** What this JVM and processor offer. Only {@link #whyUnavailable()} may be asked where SIMD is not available. */
public final class Machine {
    private Machine() {}

    /** Why SIMD kernels cannot run and what to change, or null if they can. */
    public static @Nullable String whyUnavailable() {
        try {
            // Unlike a look in the boot layer, this also finds a module that a launcher has loaded.
            Class.forName("jdk.incubator.vector.VectorShape", false, Machine.class.getClassLoader());
        } catch (ClassNotFoundException absent) {
            return "the Vector API is not loaded; start Java with --add-modules jdk.incubator.vector";
        }
        String mode = System.getProperty("java.vm.info", "");
        if (mode.contains("emulated-client") || mode.contains("interpreted mode")) {
            return "the C2 compiler is off; start Java without -XX:TieredStopAtLevel and -Xint";
        }
        try {
            vectorBits();
            return null;
        } catch (LinkageError broken) {
            return "the Vector API cannot be used: " + broken;
        }
    }

    /** The width of the widest vector that every element type can use. */
    public static int vectorBits() {
        return VectorShape.preferredShape().vectorBitSize();
    }

    /** The most lanes with which the widest live value of this code still fits one vector. */
    public static int lanesFor(Builder built) {
        return vectorBits() / widestBits(built.liveValues());
    }

    /** Whether vectors of longs convert to and from floating point, and have abs, min and max. AVX2 lacks these. */
    public static boolean hasAllLongInstructions() {
        return vectorBits() >= 512 || isArm();
    }

    /** Whether the JIT keeps masks of this many lanes in registers. On x86 it has none of two lanes. */
    public static boolean hasMasks(int lanes) {
        return lanes > 2 || isArm();
    }

    /** Whether the JIT compresses vectors of this width in registers. */
    public static boolean compresses(int bits) {
        return bits >= (vectorBits() >= 512 ? 128 : 256);
    }

    /** Whether the JDK's vector library has {@code pow}. Below this width the Vector API boxes and calls the scalar one. */
    public static boolean hasVectorPower() {
        return vectorBits() >= 512 || isArm();
    }

    /** Whether a gather beats a scalar load for each of this many lanes. */
    static boolean gathers(int lanes) {
        return lanes >= 4 && vectorBits() >= 256;
    }

    static int widestBits(List<Value> values) {
        int widest = Integer.SIZE;
        for (Value value : values) {
            if (value.isVarying()) {
                Value stored = value.op() == Op.STORE ? value.operand(2) : value;
                widest = Math.max(widest, stored.type().bits());
            }
        }
        return widest;
    }

    private static boolean isArm() {
        return "aarch64".equals(System.getProperty("os.arch"));
    }
}
