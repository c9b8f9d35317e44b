package dev.parray.fusion.jit.ir;

import java.lang.invoke.VarHandle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps long products right under JDK-8384963. On x86, C2 takes {@code x & c} to fit 32 bits even if the constant is
 * negative, and multiplies only the low halves of two such vectors. It also makes such masks itself, from
 * {@code x >> 1 << 1} for one.
 */
final class Products {
    /** The fault came with JDK 24 and was found while 27 was being made. Updates are not told apart. */
    private static final boolean MISCOMPILED = Runtime.version().feature() <= 27
            && List.of("amd64", "x86_64").contains(System.getProperty("os.arch", "amd64"));

    private Products() {}

    /** A long product. One factor passes through an operation that the JIT cannot remove, unless it is no mask. */
    static IrValue multiply(Builder code, IrValue left, IrValue right) {
        boolean safe = !MISCOMPILED || isNoMask(left, right) || isNoMask(right, left);
        IrValue factor = safe ? left : code.binary(Op.XOR, left, code.convert(Opaque.zero(code), Type.LONG));
        return code.graph.lanewise(Op.MULTIPLY, Type.LONG, null, factor, right);
    }

    /**
     * Adds a branch on the counter of the open loop, since C2 vectorises no loop that has one. Unlike the fence in
     * every round that a loop with no counter gets, this still lets it hoist loads and range checks.
     */
    static void keepLoopScalar(Builder code, @Nullable Counter counter) {
        if (MISCOMPILED) {
            IrValue never = code.binary(Op.XOR, Opaque.zero(code), Integer.MIN_VALUE);
            code.begin();
            code.invoke(Callee.ofStatic(VarHandle.class, "releaseFence", void.class));
            code.endWhen(counter == null ? code.of(true) : code.equal(counter.current(), never));
        }
    }

    private static boolean isNoMask(IrValue factor, IrValue other) {
        Op op = factor.op();
        return op == Op.CONSTANT
                || op == Op.PARAMETER
                || op == Op.CONVERT
                || op == Op.LANE_INDEX
                || op == Op.RAMP
                || (op == Op.LOAD && factor.isVarying())
                || (other.isVarying() && !factor.isVarying());
    }
}
