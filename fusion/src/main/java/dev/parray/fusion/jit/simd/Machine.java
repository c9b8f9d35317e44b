package dev.parray.fusion.jit.simd;

import dev.parray.fusion.jit.ir.Cpu;
import jdk.incubator.vector.VectorShape;
import org.jspecify.annotations.Nullable;

/** What this JVM and processor offer. */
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

    /** The width of the widest vector that every element type can use. SIMD must be available. */
    public static int vectorBits() {
        return VectorShape.preferredShape().vectorBitSize();
    }

    /** This processor, or {@link Cpu#SCALAR} where SIMD is not available. */
    public static Cpu cpu() {
        return whyUnavailable() == null
                ? new Cpu(vectorBits(), "aarch64".equals(System.getProperty("os.arch")))
                : Cpu.SCALAR;
    }
}
